"""Edits to Pulumi programs, in which «old¦new» marks what changed."""

import re
import textwrap

HEADER = "import pulumi\nimport pulumi_aws as aws\nfrom pulumi import Alias, ResourceOptions\n\n"
WEB = """
class Web(pulumi.ComponentResource):
    def __init__(self, name, opts=None):
        super().__init__("x:y:Web", name, None, opts)
"""

# name: (code, the verdicts, a piece of the patched code)
SCENARIOS = {
    "name in a variable": (
        """
        env = pulumi.get_stack()
        title = f"{env}-«a¦b»"
        aws.sqs.Queue(title, name="q")
        """,
        "safe",
        'Alias(name=f"{env}-a")',
    ),
    "variable that now means something else": (
        """
        env = "«dev¦prod»"
        aws.sqs.Queue(f"{env}-«a¦b»", name="q")
        """,
        "safe",
        'Alias(name="dev-a")',
    ),
    "variable that is now set later": (
        """
        «env = "dev"
        ¦»aws.sqs.Queue(«f"{env}-a"¦"b"», name="q")«¦
        env = "dev"»
        """,
        "safe",
        'Alias(name="dev-a")',
    ),
    "helper whose constant changed": (
        """
        PREFIX = "«a¦b»"
        def named(text):
            return f"{PREFIX}-{text}"
        aws.sqs.Queue(named("q"), name="q")
        """,
        "safe",
        'Alias(name="a-q")',
    ),
    "helper that is unchanged": (
        """
        def named(text):
            return f"{pulumi.get_stack()}-{text}"
        aws.sqs.Queue(named("«a¦b»"), name="q")
        """,
        "safe",
        'Alias(name=named("a"))',
    ),
    "object whose class changed": (
        """
        class Naming:
            def __init__(self, team):
                self.prefix = f"«{team}¦team-{team}»"
        naming = Naming("data")
        aws.sqs.Queue(f"{naming.prefix}-q", name="q")
        """,
        "safe",
        'Alias(name="data-q")',
    ),
    "name with effects": (
        """
        import os
        aws.sqs.Queue(f"{os.urandom(0).hex()}«a¦b»", name="q")
        """,
        "none",
        "",
    ),
    "text that looks like code": (
        """
        «gone = "{x}\\\\\\""
        ¦»aws.sqs.Queue(«f"{pulumi.get_stack()}{gone}"¦"b"», name="q")
        """,
        "safe",
        """Alias(name=f'{pulumi.get_stack()}{{x}}\\\\"')""",
    ),
    "comprehension with an index": (
        """
        [aws.sqs.Queue(f"«q{i}¦queue-{i + 1:02d}»", name=z) for i, z in enumerate(["a", "b"])]
        """,
        "safe",
        'Alias(name=f"q{i}")',
    ),
    "index replaced by the item": (
        """
        for «i, z in enumerate(["a", "b"])¦z in ["a", "b"]»:
            aws.sqs.Queue(f"q-{«i¦z»}", name=z)
        """,
        "safe",
        '{"a": [Alias(name="q-0")], "b": [Alias(name="q-1")]}.get(z, [])',
    ),
    "loop over a dictionary that also grew": (
        """
        SIZES = {"a": 1, "b": 2«¦, "c": 3»}
        for key, size in SIZES.items():
            aws.sqs.Queue(f"«q¦queue»-{key}", name=key, delay_seconds=size)
        """,
        "safe",
        'Alias(name=f"q-{key}")',
    ),
    "one resource became a loop": (
        """
        «aws.sqs.Queue("jobs")¦for key in pulumi.Config().get_object("keys") or ["a", "b"]:
            aws.sqs.Queue(f"queue-{key}")»
        """,
        "none",
        "",
    ),
    "list moved to config": (
        """
        for key in «["a", "b"]¦pulumi.Config().get_object("keys") or ["a", "b"]»:
            aws.sqs.Queue(f"q-{key}", name=key)
        """,
        "",
        "",
    ),
    "chain of references": (
        """
        «a¦role» = aws.iam.Role("«a¦role»", name="app", assume_role_policy="{}")
        aws.iam.RolePolicyAttachment("«b¦attachment»", role=«a¦role».name, policy_arn="arn:x")
        """,
        "safe safe",
        'Alias(name="b")',
    ),
    "Args object became keywords": (
        """
        «aws.sqs.Queue("a", aws.sqs.QueueArgs(name="q", tags={"A": "1", "B": "2"}))
        ¦aws.sqs.Queue("b", tags=dict(B="2", A="1"), name="q")»
        """,
        "safe",
        'Alias(name="a")',
    ),
    "apply with a renamed argument": (
        """
        bucket = aws.s3.Bucket("logs")
        policy = bucket.arn.apply(lambda «x¦arn»: f"{«x¦arn»}/*")
        aws.s3.BucketPolicy("«a¦b»", bucket=bucket.id, policy=policy)
        """,
        "safe",
        'Alias(name="a")',
    ),
    "one branch renamed": (
        """
        if pulumi.get_stack() == "prod":
            aws.sqs.Queue("q", name="big")
        else:
            aws.sqs.Queue("«q¦small»", name="small")
        """,
        "none",
        "",
    ),
    "one name in two branches, which change places": (
        """
        if pulumi.get_stack() «==¦!=» "prod":
            aws.sqs.Queue("q", name="«big¦small»")
        else:
            aws.sqs.Queue("q", name="«small¦big»")
        """,
        "",
        "",
    ),
    "names swapped in a loop's items": (
        """
        for name, queue in [("«a¦b»", "one"), ("«b¦a»", "two")]:
            aws.sqs.Queue(name, name=queue)
        """,
        "none none",
        "",
    ),
    "bare resources in a loop": (
        """
        for team in ["a", "b"]:
            aws.sqs.Queue(f"{team}-«q¦queue»")
        """,
        "unsafe",
        'Alias(name=f"{team}-q")',
    ),
    "resources in a loop, known by their users": (
        """
        queues = {}
        for team in ["a", "b"]:
            queues[team] = aws.sqs.Queue(f"{team}-«q¦queue»")
        pulumi.export("urls", {team: queue.url for team, queue in queues.items()})
        """,
        "safe",
        'Alias(name=f"{team}-q")',
    ),
    "bare child of a class with two callers": (
        WEB
        + """
        aws.sqs.Queue(f"{name}-«q¦queue»", opts=ResourceOptions(parent=self))
Web("a")
Web("b")
""",
        "unsafe",
        'Alias(name=f"{name}-q")',
    ),
    "two bare components renamed": (WEB + 'Web("«a¦c»")\nWeb("«b¦d»")\n', "none none", ""),
    "one name, from two branches": (
        """
        def queue(title):
            aws.sqs.Queue("«a¦b»", name=title)
        if pulumi.get_stack() == "prod":
            queue("big")
        else:
            queue("small")
        """,
        "safe",
        'Alias(name="a")',
    ),
    "arguments swapped": (
        """
        aws.sqs.Queue("a", name="«one¦two»")
        aws.sqs.Queue("b", name="«two¦one»")
        """,
        "none none",
        "",
    ),
    "a line added that changes a name": (
        """
        name = "a"«¦
        name += "-queue"»
        aws.sqs.Queue(name, name="q")
        """,
        "safe",
        'Alias(name="a")',
    ),
    "a name built in steps": (
        """
        name = pulumi.get_stack()
        name += "-«a¦b»"
        aws.sqs.Queue(name, name="q")
        """,
        "safe",
        'Alias(name=f"{pulumi.get_stack()}-a")',
    ),
    "a line added inside a function": (
        """
        def queue(name):«¦
            name = name.upper()»
            aws.sqs.Queue(name, name="q")
        queue("a")
        """,
        "safe",
        'Alias(name="a")',
    ),
    "resource inside another's arguments": (
        """
        aws.sqs.Queue("q", kms_master_key_id=aws.kms.Alias("«a¦b»", target_key_id="k").arn)
        """,
        "safe",
        'Alias(name="a")',
    ),
    "uncalled component named after another parameter": (
        WEB.replace("name, opts", "name, team, opts")
        + """        aws.sqs.Queue(f"{«name¦team»}-q", name=team, opts=ResourceOptions(parent=self))
""",
        "safe",
        'Alias(name=f"{name}-q")',
    ),
    "moved into a function": (
        """
        «aws.sqs.Queue("a-q", name="a")¦def queue(key):
            return aws.sqs.Queue(f"{key}-q", name=key)
        queue("a")»
        """,
        "",
        "",
    ),
    "function with one caller": (
        """
        def queue(key):
            return aws.sqs.Queue(key, name="q")
        queue("«a¦b»")
        """,
        "safe",
        'Alias(name="a")',
    ),
    "children by prefix and by constant": (
        WEB
        + """
        self.queue = aws.sqs.Queue(f"{name}-q", opts=ResourceOptions(parent=self))
        aws.sns.Topic("t", opts=ResourceOptions(parent=self.queue))
web = Web("«a¦b»")
pulumi.export("url", web.queue.url)
""",
        "safe",
        'Web("b", opts=ResourceOptions(aliases=[Alias(name="a")]))',
    ),
    "child without a parent": (
        WEB + """        aws.sqs.Queue(f"{name}-q", name="q")\nWeb("«a¦b»")\n""",
        "safe safe",
        'Alias(name="a-q")',
    ),
    "child that gains its parent, for all callers": (
        WEB
        + """
        aws.sqs.Queue(f"{name}-q", name=name«¦, opts=ResourceOptions(parent=self)»)
Web("a")
Web("b")
""",
        "safe",
        "Alias(parent=pulumi.ROOT_STACK_RESOURCE)",
    ),
    "caller and child renamed at once": (
        WEB.replace("name, opts", "name, queue, opts")
        + """
        aws.sqs.Queue(f"{name}-«q¦queue»", name=queue, opts=ResourceOptions(parent=self))
Web("«a¦b»", "one")
Web("c", "two")
""",
        "safe safe",
        'Alias(name=f"{name}-q")',
    ),
    "into a component that has another caller": (
        "«¦"
        + WEB
        + """        aws.sqs.Queue(f"{name}-q", name=name, opts=ResourceOptions(parent=self))
»«aws.sqs.Queue("jobs", name="a")¦Web("a")
Web("b")»
""",
        "unsafe",
        "aliases=opts.aliases if opts else None",
    ),
    "options that leak to two children": (
        WEB
        + """
        inner = ResourceOptions.merge(opts, ResourceOptions(parent=self))
        aws.sqs.Queue(name, name="one", opts=inner)
        aws.sqs.Queue(f"{name}-dead", name="two", opts=inner)
Web("«a¦b»")
""",
        "none",
        "",
    ),
    "parent set by assignment": (
        WEB
        + """
        inner = ResourceOptions()
        inner.parent = self
        aws.sqs.Queue(f"{name}-q", name="q", opts=inner)
Web("«a¦b»")
""",
        "safe",
        'Alias(name="a")',
    ),
    "subclass of a component": (
        WEB
        + """
        aws.sqs.Queue(f"{name}-q", name="q", opts=ResourceOptions(parent=self))
class Shop(Web):
    def __init__(self, name, *, opts=None):
        super().__init__(f"{name}-shop", opts=opts)
Shop("«a¦b»")
""",
        "safe",
        'Alias(name="a-shop")',
    ),
    "subclass of a provider's class": (
        """
        class Jobs(aws.sqs.Queue):
            def __init__(self, resource_name, **kwargs):
                super().__init__(resource_name, **kwargs)
        Jobs("«a¦b»", name="q")
        """,
        "safe",
        'Alias(name="a")',
    ),
    "children made in a method": (
        WEB
        + """
        self.name = name
        self._queues()
    def _queues(self):
        aws.sqs.Queue(f"{self.name}-«q¦queue»", name=self.name, opts=ResourceOptions(parent=self))
Web("a")
Web("b")
""",
        "safe",
        'Alias(name=f"{self.name}-q")',
    ),
    "component under another": (
        WEB
        + """
        aws.sqs.Queue(f"{name}-q", name="q", opts=ResourceOptions(parent=self))
group = pulumi.ComponentResource("x:y:Group", "group")
Web("a"«¦, ResourceOptions(parent=group)»)
""",
        "safe",
        "Alias(parent=pulumi.ROOT_STACK_RESOURCE)",
    ),
    "vanished where a packaged component appeared": (
        """
        «aws.ec2.Vpc("main", cidr_block="10.0.0.0/16")¦import pulumi_awsx as awsx
        awsx.ec2.Vpc("main")»
        """,
        "none",
        "",
    ),
    "component no longer used": (
        WEB + """        aws.sqs.Queue(name, opts=ResourceOptions(parent=self))\n«Web("a")¦»\n""",
        "",
        "",
    ),
    "alias that can't be read": (
        """
        import json
        aws.sqs.Queue("«a¦b»", name="q"«¦, opts=ResourceOptions(aliases=json.loads("[]"))»)
        """,
        "",
        "",
    ),
    "recursion": (
        """
        def tree(name, depth):
            return tree(name, depth - 1) if depth else name
        aws.sqs.Queue("«a¦b»", name=tree("q", 3))
        """,
        "safe",
        'Alias(name="a")',
    ),
}


def versions(code):
    """The files at the base, and today."""
    text = HEADER + textwrap.dedent(code).lstrip("\n")
    return [
        {
            "Pulumi.yaml": "name: shop\nruntime: python\n",
            "__main__.py": re.sub(r"«(.*?)¦(.*?)»", rf"\{side}", text, flags=re.S),
        }
        for side in (1, 2)
    ]
