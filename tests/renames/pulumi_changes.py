"""Changes to Pulumi projects, in which «old¦new» marks an edit, and what the gate says of each.

`says` has a word for each finding (`safe`, `unsafe`, `none` or `loss`) and `note` for each note.
`shows` are pieces of the messages, or of the code after all fixes.
"""

import textwrap
from typing import NamedTuple

from tests.renames.gate import one_side
from tests.renames.scenarios import HEADER

PROJECT = "name: shop\nruntime: python\n"


class Change(NamedTuple):
    files: str | dict[str, str]
    says: str
    shows: tuple[str, ...] = ()

    def version(self, side):
        """A file that comes out empty is not there."""
        given = {"__main__.py": self.files} if isinstance(self.files, str) else self.files
        files = {"Pulumi.yaml": PROJECT} if "__main__.py" in given else {}
        files |= {x.replace("__main__.py", "Pulumi.yaml"): PROJECT for x in given if "__main" in x}
        for path, marked in given.items():
            text = one_side(marked, side)
            files[path] = HEADER * (path.endswith(".py") and bool(text)) + text
        return {path: text for path, text in files.items() if text or path.endswith("__init__.py")}


def stacks(code, **configs):
    files = {f"Pulumi.{name}.yaml": f"config: {{{config}}}\n" for name, config in configs.items()}
    return {"__main__.py": code, **files}


def store(children, options="ResourceOptions.merge(opts, ResourceOptions(parent=self))", more=""):
    return f"""
class Store(pulumi.ComponentResource):
    def __init__(self, name, cfg=None, opts=None{more}):
        super().__init__("x:y:Store", name, None, opts)
        child = {options}
{textwrap.indent(children, " " * 8)}
"""


def shared(library, **programs):
    mains = {
        f"{x}/__main__.py": f"from lib.parts import *\n{code}\n" for x, code in programs.items()
    }
    return {"lib/__init__.py": "", "lib/parts.py": library, **mains}


def pinned(code, version):
    return {"__main__.py": code, "requirements.txt": f"pulumi-aws=={version}\n"}


BUCKET = 'aws.s3.Bucket(f"{name}-bucket", bucket=cfg.bucket, opts=child)'
MODEL = "from pydantic import BaseModel, Field, field_validator, model_validator\n"
CONFIG = MODEL + "class Cfg(BaseModel):\n    bucket: str\n"
GCP = "import pulumi_gcp as gcp\n"
K8S = "import pulumi_kubernetes as k8s\n"
ROOT = "parent=pulumi.ROOT_STACK_RESOURCE"

ALIASES = {
    "wrapped, in the caller's words": Change(
        stacks(
            CONFIG
            + store(BUCKET)
            + """
from dataclasses import dataclass
@dataclass
class Info:
    env: str
def parse():
    last = pulumi.get_stack().split(".")[-1]
    return Info(env=last.lower())
info = parse()
Store("media", Cfg(bucket="media"))
«aws.s3.Bucket(f"logs-{info.env}", bucket=info.env)¦Store("logs", Cfg(bucket=info.env))»
""",
            QA="",
            Prod="",
        ),
        "safe",
        (f'Alias(name=f"logs-{{info.env}}", {ROOT})',),
    ),
    "out of a helper, without its local": Change(
        CONFIG
        + store(BUCKET)
        + """
env = pulumi.get_stack()
«def logs(stage):
    title = f"logs-{stage}"
    aws.s3.Bucket(title, bucket="logs")
logs(env)¦Store("logs", Cfg(bucket="logs"))»
Store("media", Cfg(bucket="media"))
""",
        "safe",
        (f'Alias(name=f"logs-{{env}}", {ROOT})',),
    ),
    "into a shared package with one caller": Change(
        shared(
            CONFIG + store(BUCKET, "ResourceOptions(parent=self)"),
            app='«aws.s3.Bucket("logs", bucket="b")¦Store("s", Cfg(bucket="b"))»',
        ),
        "unsafe",
        ("lib/parts.py:", "aliases=opts.aliases if opts else None"),
    ),
    "into a helper that takes options": Change(
        """
        def queue(name, live, options: ResourceOptions | None = None):
            aws.sqs.Queue(f"{name}-q", name=live, opts=options)
        queue("mail", "mail")
        «aws.sqs.Queue("jobs", name="jobs")¦queue("jobs", "jobs")»
        """,
        "safe",
        ('queue("jobs", "jobs", options=ResourceOptions(aliases=[Alias(name="jobs")]))',),
    ),
    "into a helper that passes its keywords on": Change(
        """
        def queue(name, **more):
            aws.sqs.Queue(f"{name}-q", **more)
        queue("mail", name_prefix="m")
        «aws.sqs.Queue("jobs", fifo_queue=True)¦queue("jobs", fifo_queue=True)»
        """,
        "unsafe",
        ('fifo_queue=True, opts=ResourceOptions(aliases=[Alias(name="jobs")]))',),
    ),
    "into a typed helper that takes none": Change(
        """
        def queue(name: str, live: str | None = None) -> None:
            aws.sqs.Queue(name, name=live)
        queue("mail", "mail")
        queue("«a¦b»", "jobs")
        """,
        "unsafe",
        ("opts: ResourceOptions | None = None", "name=live, opts=opts)"),
    ),
    "into a class with a parameter for aliases": Change(
        store(
            'aws.sqs.Queue(f"{name}-q", name=cfg, opts=ResourceOptions(parent=self, aliases=was))\n'
            'aws.sqs.Queue(f"{name}-dead", name=f"{cfg}-dead", opts=child)',
            more=", was=None",
        )
        + 'Store("a", "a")\n«aws.sqs.Queue("jobs", name="b")¦Store("b", "b")»\n',
        "safe",
        (f'Store("b", "b", was=[Alias(name="jobs", {ROOT})])',),
    ),
    "into a class whose config has a field for aliases": Change(
        CONFIG
        + "    aliases: list = Field(default_factory=list)\n"
        + store(BUCKET, "ResourceOptions(parent=self, aliases=cfg.aliases)")
        + 'Store("a", Cfg(bucket="a"))\n«aws.s3.Bucket("x", bucket="b")¦Store("b", '
        'Cfg(bucket="b"))»\n',
        "safe",
        (f'aliases=[Alias(name="x", {ROOT})]',),
    ),
    "into a class with two of its type": Change(
        store(
            'for end in ("q", "dead"):\n    aws.sqs.Queue(f"{name}-{end}", '
            'name=f"{cfg}-{end}", opts=child)'
        )
        + 'Store("a", "a")\n«aws.sqs.Queue("jobs", name="b-q")¦Store("b", "b")»\n',
        "none",
        ("__main__.py:10 a parameter", f'aliases=[Alias(name="jobs", {ROOT})]'),
    ),
    "a loop wrapped": Change(
        CONFIG
        + store(BUCKET)
        + 'for x in ["a", "b"]:\n    «aws.s3.Bucket(f"old-{x}", bucket=x)¦Store(x, '
        "Cfg(bucket=x))»\n",
        "safe",
        (f'Alias(name=f"old-{{x}}", {ROOT})',),
    ),
    "one row of a table": Change(
        """
        for row in [{"id": "«a¦b»", "live": "one"}, {"id": "c", "live": "two"}]:
            aws.sqs.Queue(row["id"], name=row["live"])
        """,
        "safe",
        ('[Alias(name="a")] if row["id"] == "b" else []',),
    ),
    "one item of a stack's list": Change(
        stacks(
            'for team in pulumi.Config().require_object("teams"):\n'
            '    aws.sqs.Queue(team["id"], name=team["live"])\n',
            qa="shop:teams: [{id: «a¦b», live: x}, {id: c, live: y}]",
            prod="shop:teams: [{id: c, live: y}]",
        ),
        "safe",
        ("Pulumi.qa.yaml:1", '[Alias(name="a")] if team["id"] == "b" else []'),
    ),
    "a name that each stack gave": Change(
        stacks(
            'aws.sqs.Queue(«pulumi.Config().require("n")¦"jobs"», name="q")',
            qa="«n: a¦»",
            prod="«n: b¦»",
        ),
        "safe",
        ('Alias(name="b"), Alias(name="a")',),
    ),
    "a default in the project's file": Change(
        {
            "__main__.py": 'aws.sqs.Queue(pulumi.Config().require("n"), name="q")',
            "Pulumi.yaml": PROJECT + "config:\n  n: {default: «a¦b»}\n",
        },
        "safe",
        ("Pulumi.yaml:4", 'Alias(name="a")'),
    ),
    "a validator that changes the name": Change(
        MODEL
        + """
class Cfg(BaseModel):
    title: str
    @field_validator("title")
    @classmethod
    def check(cls, value):
        return value«¦.lower()»
aws.sqs.Queue(Cfg(title="Jobs").title, name="q")
""",
        "safe",
        ('Alias(name="Jobs")',),
    ),
    "a name that is set after the fields": Change(
        MODEL
        + """
class Cfg(BaseModel):
    team: str
    title: str | None = None
    @model_validator(mode="after")
    def fill(self):
        if self.title is None:
            self.title = f"{self.team}-«q¦queue»"
        return self
aws.sqs.Queue(Cfg(team="a").title, name="a")
aws.sqs.Queue(Cfg(team="b", title="own").title, name="b")
""",
        "safe",
        ('Alias(name="a-q")',),
    ),
    "a row of defaults for each stack": Change(
        stacks(
            CONFIG + 'ROWS = {"qa": {"bucket": "«a¦b»"}, "prod": {"bucket": "c"}}\n'
            'aws.sqs.Queue(Cfg(**ROWS[pulumi.get_stack()]).bucket, name="q")\n',
            qa="",
            prod="",
        ),
        "safe",
        ("in the stack qa:", 'Alias(name="a")'),
    ),
    "a case of a match": Change(
        stacks(
            'match pulumi.get_stack():\n    case "qa" | "dev":\n        title = "«a¦b»"\n'
            '    case _:\n        title = "c"\naws.sqs.Queue(title, name="q")\n',
            qa="",
            prod="",
        ),
        "safe",
        ('Alias(name="a")',),
    ),
    "an enum's value": Change(
        'import enum\nclass Kind(enum.Enum):\n    JOBS = "«a¦b»"\nfor kind in Kind:\n'
        "    aws.sqs.Queue(kind.value, name=kind.name)\n",
        "safe",
        ('Alias(name="a")',),
    ),
    "a custom resource's version": Change(
        K8S + 'k8s.apiextensions.CustomResource("r", api_version="x.example.com/«v1beta1¦v1»", '
        'kind="Route", metadata={"name": "r"})',
        "safe",
        ('Alias(type_="kubernetes:x.example.com/v1beta1:Route")',),
    ),
    "a class and a name at once": Change(
        'aws.«alb¦lb».TargetGroup("«a¦b»", name="web")',
        "safe",
        ('Alias(name="a", type_="aws:alb/targetGroup:TargetGroup")',),
    ),
    "to a V2 class on 7": Change(
        pinned('aws.s3.Bucket«¦V2»("b", bucket="b")', "7.1.0"), "safe", ('"aws:s3/bucket:Bucket"',)
    ),
    "from a V2 class on 6": Change(pinned('aws.s3.Bucket«V2¦»("b", bucket="b")', "6.1.0"), "none"),
    "to another resource for the same object": Change(
        'aws.s3.BucketObject«¦v2»("o", bucket="b", key="k")', "unsafe", ("aws:s3/bucketObject:",)
    ),
    "a thing's one policy": Change(
        'aws.efs.FileSystemPolicy("«a¦b»", file_system_id="fs-1", policy="{}")', "safe"
    ),
    "a package named like an SDK": Change(
        {
            "src/pulumi_acme/__init__.py": "",
            "src/pulumi_acme/names.py": 'TITLE = "«a¦b»"\n',
            "app/__main__.py": "from pulumi_acme.names import TITLE\naws.sqs.Queue(TITLE, "
            'name="q")',
        },
        "safe",
        ('Alias(name="a")',),
    ),
    "twenty calls deep": Change(
        "".join(f"def f{n}(x):\n    f{n + 1}(x)\n" for n in range(20))
        + 'def f20(x):\n    aws.sqs.Queue(x, name="q")\nf0("«a¦b»")\n',
        "safe",
    ),
    "in a callback": Change(
        'def later(arn):\n    aws.sqs.Queue("«a¦b»", name="q")\n'
        'aws.sns.Topic("t").arn.apply(later)',
        "safe",
    ),
    "a shared class named after another field": Change(
        shared(
            CONFIG
            + store('aws.s3.Bucket(f"{«name¦cfg.bucket»}-b", bucket=cfg.bucket, opts=child)'),
            app='Store("a", Cfg(bucket="one"))',
            same='Store("two", Cfg(bucket="two"))',
        ),
        "safe",
        ('Alias(name=f"{name}-b")',),
    ),
}

BEYOND_ALIASES = {
    "a renamed project": Change(
        {"__main__.py": 'aws.sns.Topic("t")', "Pulumi.yaml": PROJECT.replace("shop", "«a¦b»")},
        "none",
        ("pulumi stack rename ORGANIZATION/b/STACK",),
    ),
    "a move to another project": Change(
        {
            "a/__main__.py": '«aws.s3.Bucket("logs", bucket="b")¦»\naws.sns.Topic("t")',
            "b/__main__.py": '«¦aws.s3.Bucket("audit", bucket="b")»\naws.sns.Topic("t")',
            "b/Pulumi.yaml": PROJECT.replace("shop", "other"),
        },
        "none",
        ("pulumi state move --source ORGANIZATION/shop/STACK --dest ORGANIZATION/other/STACK",),
    ),
    "a move to a new project": Change(
        {
            "a/__main__.py": '«aws.iam.Role("r", name="r")¦»\naws.sns.Topic("t")',
            "b/__main__.py": '«¦aws.iam.Role("r", name="r")»',
            "b/Pulumi.yaml": "«¦name: other»",
        },
        "none",
        ("pulumi state move",),
    ),
    "an alias that a loop's items share": Change(
        '«aws.sqs.Queue("q")¦for x in ["a", "b"]:\n'
        '    aws.sqs.Queue(x, opts=ResourceOptions(aliases=[Alias(name="q")]))»',
        "none",
        ("both claim aws.sqs.Queue(q)",),
    ),
    "an alias to a name in use": Change(
        'aws.sqs.Queue("q")\n«¦aws.sqs.Queue("r", '
        'opts=ResourceOptions(aliases=[Alias(name="q")]))»',
        "none",
        ("both claim",),
    ),
    "a member that becomes a binding": Change(
        GCP + 'gcp.storage.BucketIAM«Member¦Binding»("g", bucket="b", role="r", '
        '«member="m"¦members=["m"]»)',
        "none",
        ("retain_on_delete",),
    ),
    "a binding beside the member that replaces it": Change(
        GCP + '«gcp.projects.IAMBinding("g", project="p", role="r", members=["m"])¦»\n'
        'gcp.projects.IAMMember("m", project="p", role="r", member="m")',
        "none",
    ),
    "past the limit of depth": Change(
        "".join(f"def f{n}(x):\n    f{n + 1}(x)\n" for n in range(50))
        + 'def f50(x):\n    aws.sqs.Queue(x, name="q")\nf0("«a¦b»")\n',
        "note",
        ("calls deep",),
    ),
    "past the limit of items": Change(
        'for n in range(«5000¦4000»):\n    aws.sqs.Queue(f"q{n}")',
        "note",
        ("`range(5000)` became",),
    ),
    "a stack's file that is broken": Change(
        {"__main__.py": 'aws.sqs.Queue("«a¦b»", name="q")', "Pulumi.qa.yaml": "config: [\n"},
        "safe note",
        ("Pulumi.qa.yaml:2",),
    ),
}

QUIET = {
    "a helper tidied, with stacks": Change(
        {
            **shared(
                'def env():\n    return pulumi.get_stack().«split(".")¦rsplit(".", 1)»[-1]',
                app='aws.sqs.Queue(f"q-{env()}")',
            ),
            "app/Pulumi.a.qa.yaml": "config: {}",
        },
        "",
    ),
    "a helper tidied, without": Change(
        shared(
            'def env():\n    return pulumi.get_stack().«split(".")¦rsplit(".", 1)»[-1]',
            app='aws.sqs.Queue(f"q-{env()}")',
        ),
        "note",
        ("lib/parts.py:6", 'split(".")[-1]` became `pulumi.get_stack().rsplit'),
    ),
    "another key that may have the same value": Change(
        'aws.sqs.Queue(pulumi.Config().require("«a¦b»"), name="q")', "note"
    ),
    "another key that has it": Change(
        stacks('aws.sqs.Queue(pulumi.Config().require("«a¦b»"))', qa="«a¦b»: x"), ""
    ),
    "a size in a row that an unknown stack picks": Change(
        CONFIG + '    size: int = 1\nROWS = {"qa": {"size": «1¦2»}}\n'
        'cfg = Cfg(bucket="b", **ROWS[pulumi.get_stack()])\n'
        "aws.sqs.Queue(cfg.bucket, name=cfg.bucket, delay_seconds=cfg.size)",
        "",
    ),
    "a right alias in a branch": Change(
        'was = [Alias(name="a")] if pulumi.Config().get("old") else None\n'
        'aws.sqs.Queue("«a¦b»", name="q"«¦, opts=ResourceOptions(aliases=was)»)',
        "",
    ),
    "a right alias that is appended": Change(
        'was = []\n«¦was.append(Alias(name="a"))»\n'
        'aws.sqs.Queue("«a¦b»", name="q", opts=ResourceOptions(aliases=was))',
        "",
    ),
    "a right alias that the stack's name gives": Change(
        stacks(
            'aws.sqs.Queue(«"a-qa"¦"b", '
            'opts=ResourceOptions(aliases=[Alias(name=f"a-{pulumi.get_stack()}")])»)',
            qa="",
        ),
        "",
    ),
    "an alias that can't be read": Change(
        'import json\naws.sqs.Queue("«a¦b»", name="q"«¦, '
        'opts=ResourceOptions(aliases=json.loads("[]"))»)',
        "note",
    ),
    "the SDK's own alias on 6": Change(pinned('aws.s3.Bucket«¦V2»("b", bucket="b")', "6.1.0"), ""),
    "the SDK's own alias on 7": Change(pinned('aws.s3.Bucket«V2¦»("b", bucket="b")', "7.1.0"), ""),
    "a built-in kind's version": Change(
        K8S + 'k8s.batch.«v1beta1¦v1».CronJob("j", metadata={"name": "j"})', ""
    ),
    "a binding for another role": Change(
        GCP + 'gcp.projects.IAM«Binding¦Member»("g", project="p", role="«a¦b»", '
        '«members=["m"]¦member="m"»)',
        "",
    ),
    "a branch that no stack takes": Change(
        stacks('if pulumi.Config().get_bool("on"):\n    aws.sqs.Queue("«a¦b»")', qa="on: false"), ""
    ),
    "an unrelated component in its place": Change(
        CONFIG + store(BUCKET) + '«aws.sns.Topic("t")¦Store("s", Cfg(bucket="b"))»', ""
    ),
    "a retained bucket": Change(
        '«aws.s3.Bucket("b", opts=ResourceOptions(retain_on_delete=True))¦»\npass', ""
    ),
    "a bucket that is only read": Change('«aws.s3.Bucket.get("b", "name")¦»\npass', ""),
    "a name that is ignored": Change(
        'aws.s3.Bucket("b", bucket="«a¦b»", opts=ResourceOptions(ignore_changes=["bucket"]))', ""
    ),
    "a made-up name written down": Change('aws.s3.Bucket("logs"«¦, bucket="logs-1a2b3c4"»)', ""),
    "a default written down": Change('aws.sqs.Queue("q"«¦, fifo_queue=False»)', ""),
    "a plain parameter": Change('«aws.ssm.Parameter("p", type="String")¦»\npass', ""),
    "a larger disk": Change(GCP + 'gcp.compute.Disk("d", size=«10¦20»)', ""),
    "a region that the resource has itself": Change(
        stacks('aws.s3.Bucket("b", region="x")', qa="aws:region: «a¦b»"), ""
    ),
    "a loss that a comment allows": Change(
        '«aws.s3.Bucket("b")¦# stackmend: allow-delete[aws:s3/bucket:Bucket::b] done»\npass', ""
    ),
    "a loss that the stack's file allows": Change(
        stacks('aws.s3.Bucket("b")', qa="aws:region: «a¦b, # stackmend: allow-delete[b] moved\n»"),
        "",
    ),
    "one that gives way to two others": Change(
        '«aws.cloudwatch.Dashboard("a", region="r", dashboard_body="logins by realm")¦'
        'aws.cloudwatch.Dashboard("b", region="r", dashboard_body="logins by day")\n'
        'aws.cloudwatch.Dashboard("c", region="r", dashboard_body="logins by user")»',
        "note",
    ),
    "dead code": Change('«def old():\n    aws.s3.Bucket("b")¦»\naws.sns.Topic("t")', ""),
}

LOSSES = {
    "a deleted call": Change('«aws.s3.Bucket("b")¦»\npass', "loss", ("deletes the bucket",)),
    "a deleted component": Change(
        CONFIG + store(BUCKET) + 'Store("a", Cfg(bucket="a"))\n«Store("b", Cfg(bucket="b"))¦»',
        "loss",
        ("aws.s3.Bucket(b-bucket)", "allow-delete[b]"),
    ),
    **{
        f"many deletions beside {kept}": Change(
            f'«for k in ("a", "b", "c", "d"):\n    aws.s3.Bucket(f"our-{{k}}-logs-{{k}}")¦»\n'
            f'aws.s3.Bucket("{kept}", bucket="kept")',
            "loss",
            (f"allow-delete[{pattern}",),
        )
        for kept, pattern in (
            ("data", "our-*]"),
            ("our-data", "our-*-logs-*]"),
            ("our-old-logs-z", "our-a-logs-a, "),
        )
    },
    "a queue's policy goes with it, while another queue comes": Change(
        store(
            "q = aws.sqs.Queue(name, name=name, opts=child)\n"
            'aws.sqs.QueuePolicy(name, queue_url=q.url, policy="p", opts=child)'
        )
        + '«q = aws.sqs.Queue("old", name="old")\n'
        'aws.sqs.QueuePolicy("old", queue_url=q.url, policy="p")¦Store("new")»',
        "loss",
    ),
    "a dropped import": Change(
        {"__main__.py": "«import data¦»\npass", "data.py": 'aws.s3.Bucket("b")'}, "loss"
    ),
    "a deleted file": Change(
        {"__main__.py": "«import data¦»\npass", "data.py": '«aws.s3.Bucket("b")¦»'}, "loss"
    ),
    "a dropped item": Change(
        'for x in ["a"«, "b"¦»]:\n    aws.sqs.Queue(x)', "loss", ("Queue(b)",)
    ),
    "an early return": Change(
        stacks(
            'def make():\n«¦    if pulumi.get_stack() == "qa":\n        return\n'
            '»    aws.sqs.Queue("q")\nmake()',
            qa="",
            prod="",
        ),
        "loss",
        ("in the stack qa:",),
    ),
    "a switch in a stack's file": Change(
        stacks(
            'if pulumi.Config().get_bool("keep"):\n    aws.sqs.Queue("q")', qa="keep: «true¦false»"
        ),
        "loss",
        ("`shop:keep: true` became `shop:keep: false` at Pulumi.qa.yaml:1",),
    ),
    "a shared switch's default": Change(
        shared(
            CONFIG + "    is_on: bool = «True¦False»\n" + store(f"if cfg.is_on:\n    {BUCKET}"),
            app='Store("a", Cfg(bucket="a"))',
            own='Store("a", Cfg(bucket="a", is_on=True))',
        ),
        "loss",
        ("`True` became `False` at lib/parts.py:8",),
    ),
    "a switch that can't be read": Change(
        '«¦if pulumi.Config().get_bool("keep"):\n    »aws.sqs.Queue("q")', "note", ("may delete",)
    ),
    "a child of a library that nobody here calls": Change(
        shared(store(f"«{BUCKET}¦pass»")), "loss", ("{name}-bucket",)
    ),
    "a protected resource of any type": Change(
        '«aws.sns.Topic("t", opts=ResourceOptions(protect=True))¦»\npass',
        "loss",
        ("fails", "pulumi state unprotect"),
    ),
    "a child that a caller protects": Change(
        shared(
            store("«aws.sns.Topic(name, opts=ResourceOptions(parent=self))¦pass»"),
            app='Store("a", opts=ResourceOptions(protect=True))',
            other='Store("a")',
        ),
        "loss",
    ),
    "another name": Change('aws.s3.Bucket("b", bucket="«a¦b»")', "loss", ("from `a` to `b`",)),
    "a name where one was made up": Change('aws.s3.Bucket("b"«¦, bucket="b"»)', "loss"),
    "another name around a value that can't be read": Change(
        'aws.s3.Bucket("b", bucket=f"{pulumi.get_stack()}-«a¦b»")', "loss"
    ),
    "a name that may be the same": Change(
        'aws.s3.Bucket("b", bucket=pulumi.Config().require("«a¦b»"))', "note", ("may replace",)
    ),
    "encryption from a config object": Change(
        CONFIG + "    secure: bool = «False¦True»\n"
        'aws.rds.Instance("d", storage_encrypted=Cfg(bucket="b").secure)',
        "loss",
        ("storage_encrypted goes from `false` to `true`",),
    ),
    "another key": Change(
        'a = aws.kms.Key("a")\nb = aws.kms.Key("b")\naws.ebs.Volume("v", kms_key_id=«a¦b».arn)',
        "loss",
    ),
    "a nested argument": Change(
        'aws.ecr.Repository("r", encryption_configurations=[{"encryptionType": "«AES256¦KMS»"}])',
        "loss",
    ),
    "a smaller disk": Change(GCP + 'gcp.compute.Disk("d", size=«20¦10»)', "loss"),
    "a provider's region": Change(
        'there = aws.Provider("p", region="«a¦b»")\naws.sqs.Queue("q", '
        "opts=ResourceOptions(provider=there))\n"
        'aws.sqs.Queue("r")',
        "loss",
        ("region goes from `a` to `b`",),
    ),
    "a stack's project": Change(
        stacks(GCP + 'gcp.storage.Bucket("b")\ngcp.pubsub.Topic("t")', qa="gcp:project: «a¦b»"),
        "loss",
        ("gcp:project goes from `a` to `b`",),
    ),
    "a rename and a replacement": Change(
        'aws.rds.Instance("«a¦b»", identifier="d", engine="«mysql¦postgres»")', "unsafe loss"
    ),
}

CLAIM = 'ResourceOptions(aliases=[Alias(name="a")])'
BY_INDEX = 'for i, z in enumerate({}):\n    aws.s3.Bucket(f"data-{{i}}", bucket=z)'
DATACLASS = (
    "from dataclasses import dataclass, field\nfrom typing import ClassVar\n@dataclass\nclass C:\n"
)
SETTINGS = "from pydantic import *\nfrom typing import Annotated\nclass C(BaseModel):\n"


def named(code, name):
    return f'{code}\naws.sqs.Queue({name}, name="q")'


# What Python and the engine do that is easy to overlook. Where it isn't followed, there is a note.
SUBTLE = {
    "options that a parameter's default gives": Change(
        "def q(n, live, opts=ResourceOptions(protect=True)):\n"
        '    aws.sqs.Queue(n, name=live, opts=opts)\nq("m", "m")\nq("«a¦b»", "x")',
        "none",
        ("default options",),
    ),
    "options that a helper fills in": Change(
        'def q(n, **kw):\n    kw.setdefault("opts", ResourceOptions(protect=True))\n'
        '    aws.sqs.Queue(n, **kw)\nq("m", name="m")\nq("«a¦b»", name="x")',
        "none",
    ),
    "a caller's parent that a shared helper drops": Change(
        shared(
            "def make(n, «¦opts=None, »**kw):\n    aws.s3.Bucket(n, bucket=n, **kw)",
            app='make("a", opts=ResourceOptions(parent=(t := aws.sns.Topic("t"))))',
        ),
        "unsafe",
    ),
    "a config map, whose keys come sorted": Change(
        stacks(
            "«" + BY_INDEX.format('pulumi.Config().require_object("z")') + "¦"
            'aws.s3.Bucket("w", bucket="w")\naws.s3.Bucket("e", bucket="e")»',
            qa="z: {w: 1, e: 2}",
        ),
        "safe safe",
        ('"w", bucket="w", opts=ResourceOptions(aliases=[Alias(name="data-1")])',),
    ),
    "config that only YAML 1.1 takes for a flag": Change(
        stacks(named("", 'pulumi.Config().require("n")'), qa="n: «no¦se»"), "safe", ('name="no"',)
    ),
    "a name that another stack has in use": Change(
        stacks(
            'for key in ["n", "m"]:\n    aws.sqs.Queue(pulumi.Config().require(key), name=key)',
            qa="n: «a¦b», m: z",
            prod="n: y, m: a",
        ),
        "none",
        ("must not get the alias",),
    ),
    "a list that is sorted in place": Change(
        'Z = ["w", "e"]\n«¦Z.sort()»\n' + BY_INDEX.format("Z"), "note"
    ),
    "a dictionary in another order": Change(
        BY_INDEX.format('{«"w": 1, "e": 2¦"e": 2, "w": 1»}'), "none none loss"
    ),
    "a dictionary that a function changes": Change(
        named('def fill(d):\n    d["n"] += "-«x¦y»"\nT = {"n": "a"}\nfill(T)', 'T["n"]'), "note"
    ),
    "a field that a function changes": Change(
        named(DATACLASS + '    n: str\ndef f(c):\n    c.n += "-x"\nc = C("«a¦b»")\nf(c)', "c.n"),
        "note",
    ),
    "a frozen field": Change(
        named(
            DATACLASS + "    n: str\n    def __post_init__(self):\n"
            '        object.__setattr__(self, "n", self.n.lower())',
            'C("«A¦B»").n',
        ),
        "note",
    ),
    "fields that take no position": Change(
        named(
            DATACLASS + '    k: ClassVar[int] = 1\n    j: int = field(init=False)\n    n: str = ""',
            'C("«a¦b»").n',
        ),
        "safe",
        ('Alias(name="a")',),
    ),
    "a validator in an annotation": Change(
        named(SETTINGS + "    n: Annotated[str, AfterValidator(str.lower)]", 'C(n="«A¦B»").n'),
        "note",
    ),
    "a model's config": Change(
        named(SETTINGS + "«¦    model_config = {'str_to_lower': True}\n»    n: str", 'C(n="A").n'),
        "note",
    ),
    "text that a model takes for a number": Change(
        SETTINGS + '    n: «str¦int»\nif C(n="0").n:\n    aws.s3.Bucket("b")', "loss"
    ),
    "a decorator of the project": Change(
        named(
            'def low(f):\n    return lambda: f().lower()\n@low\ndef n():\n    return "«A¦B»"', "n()"
        ),
        "note",
    ),
    "a base's constructor, called by name": Change(
        'class A:\n    def __init__(self, n):\n        aws.sqs.Queue(n, name="q")\n'
        'class B(A):\n    def __init__(self):\n        A.__init__(self, "«a¦b»")\nB()',
        "safe",
    ),
    "a parameter that hides a variable": Change(
        'env = "a"\ndef f(«¦env="b"»):\n    aws.sqs.Queue(env, name="q")\nf()', "safe"
    ),
    "another module's names": Change(
        {"__main__.py": named("from «a¦b» import *", "N"), "a.py": 'N = "a"', "b.py": 'N = "b"'},
        "safe",
    ),
    "a second caller of a helper with an alias": Change(
        f'def q(n):\n    aws.sqs.Queue(n, opts={CLAIM})\nq("a")\n«¦q("b")»', "none"
    ),
    "a project that is merged into another": Change(
        {
            "a/__main__.py": '«aws.s3.Bucket("b", bucket="b")¦»',
            "a/Pulumi.yaml": "«name: old¦»",
            "b/__main__.py": '«¦aws.s3.Bucket("b", bucket="b")»\npass',
        },
        "none",
        ("pulumi state move",),
    ),
    "a project that is deleted": Change(
        {
            "a/__main__.py": '«aws.s3.Bucket("b")¦»',
            "a/Pulumi.yaml": "«name: a¦»",
            "b/__main__.py": "1",
        },
        "",
    ),
    "a class that is built on a provider's": Change(
        "class Db(aws.rds.Instance):\n    def __init__(self, n, safe):\n"
        '        super().__init__(n, storage_encrypted=safe)\nDb("x", «False¦True»)',
        "loss",
    ),
    "the provider's own config": Change(
        stacks(named("", 'f"q-{aws.config.profile}"'), qa="aws:profile: «a¦b»"), "safe"
    ),
    "a region where none was shown": Change('aws.s3.Bucket("b"«¦, region="x"»)', "note"),
    "a protected resource's name": Change(
        'aws.iam.User("u", name="«a¦b»", opts=ResourceOptions(protect=True))', "note"
    ),
    "a protected network's range": Change(
        'aws.ec2.Vpc("v", cidr_block="«a¦b»", opts=ResourceOptions(protect=True))', "loss"
    ),
    "a loop that becomes `map`": Change(
        'def f(n):\n    aws.s3.Bucket(n)\n«for n in ["a"]:\n    f(n)¦[*map(f, ["a"])]»', "note note"
    ),
    "what a partial makes": Change(
        'import functools\nB = functools.partial(aws.s3.Bucket)\nB("a")\n«B("b")¦»', "note"
    ),
    "a partly read alias on the less alike of two": Change(
        """
        for «net¦pair» in open("f"):
            aws.ec2.Subnet(f"«pod¦public»-{«net¦pair[0]»}", vpc_id="v", ipv6_native=True)
            «¦old = Alias(name=f"pod-{pair[1]}")
            aws.ec2.Subnet(f"private-{pair[1]}", vpc_id="v", opts=ResourceOptions(aliases=[old]))»
        """,
        "note",
        ("An alias of aws.ec2.Subnet(private-",),
    ),
    "items that move to a file": Change(
        'for k in «["a", "b"]¦open("f")»:\n    aws.sqs.Queue(f"q-{k}")', "note"
    ),
    "options from a dictionary": Change(
        store(
            "aws.sqs.Queue(name, opts=ResourceOptions(«parent=self¦**given»))".replace(
                "aws.sqs", 'given = {"parent": self}\nif cfg:\n    given["protect"] = True\naws.sqs'
            )
        )
        + 'Store("a", open("f").read())',
        "",
    ),
    "options that can no longer be read": Change(
        'import x\nt = aws.sns.Topic("t")\n'
        'aws.sqs.Queue("q", opts=«ResourceOptions(parent=t)¦x.f(t)»)',
        "note",
    ),
    "config in a class that is built on `dict`": Change(
        stacks(
            "class C(dict):\n    def __init__(self, key):\n"
            "        super().__init__(pulumi.Config().require_object(key))\n"
            'for name in C("lake")["all"]:\n    aws.s3.Bucket(name)',
            qa="lake: {all: [a«, b¦»]}",
        ),
        "note",
        ("Pulumi.qa.yaml:1",),
    ),
    "syntax that is newer than the interpreter": Change(
        shared('type N[T = int] = str\nTITLE = "«a¦b»"', app=named("", "TITLE")), "safe"
    ),
    "a retained resource under a new name": Change(
        'aws.rds.Instance("«a¦b»", identifier="d", engine="«x¦y»", '
        "opts=ResourceOptions(retain_on_delete=True))",
        "unsafe",
        ("abandons it",),
    ),
    "a fixed name that now takes the caller's": Change(
        store('aws.sqs.Queue(«"q"¦f"q-{name}"», name=name, opts=child)')
        + 'Store("a")\n«¦Store("b")»',
        "safe",
        ('Store("a", opts=ResourceOptions(aliases=[Alias(name="q")]))',),
    ),
    "what a lambda makes": Change('make = lambda n: aws.s3.Bucket(n)\n«make("b")¦»', "note"),
    "what `map` makes": Change('def f(n):\n    aws.s3.Bucket(n)\n[*map(f, [«"b"¦»])]', "note"),
}

CHANGES = SUBTLE | ALIASES | BEYOND_ALIASES | QUIET | LOSSES
