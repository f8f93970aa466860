"""Buckets as TypeScript has them. Each row: the code, its verdicts, and a part of the fixed code.

`NAME` stands for the row's name, so that all rows can run as one program.
"""

HEAD = """\
import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";

const config = new pulumi.Config();
const isProd = pulumi.getStack() !== "";
"""

VALUES = {
    "constant-acl": (
        """
        const acl = "log-delivery-write";
        new aws.s3.Bucket("NAME", { acl });
        """,
        "unsafe",
        'constant-acl"); new aws.s3.BucketAcl(',
    ),
    "enum-acl": (
        'new aws.s3.Bucket("NAME", { acl: aws.s3.CannedAcl.Private, forceDestroy: true });',
        "safe",
        '"enum-acl", { forceDestroy: true });',
    ),
    "optional-call": (
        'new aws.s3.Bucket("NAME", { requestPayer: config.get("payer") });',
        "safe",
        'RequestPayer = config.get("payer"); if (',
    ),
    "optional-field": (
        """
        new aws.s3.Bucket("NAME", {
          lifecycleRules: [
            { enabled: true, abortIncompleteMultipartUploadDays: config.getNumber("days"),
              expiration: { days: 9 } },
          ],
        });
        """,
        "safe",
        "Days = config.getNumber(",
    ),
    "spread-rules": (
        """
        const always = [{ id: "a", enabled: true, expiration: { days: 1 } }];
        new aws.s3.Bucket("NAME", {
          lifecycleRules: [
            ...always,
            ...(isProd ? [{ id: "b", enabled: true, expiration: { days: 2 } }] : []),
          ],
        });
        """,
        "safe",
        "...(isProd ?",
    ),
    "spread-setting": (
        'new aws.s3.Bucket("NAME", { ...(isProd ? { versioning: { enabled: true } } : {}) });',
        "safe",
        '"spread-setting"); if (isProd) {',
    ),
    "spread-with-others": (
        """
        const target = config.get("logs") ?? (isProd ? "logs" : undefined);
        new aws.s3.Bucket("NAME", {
          ...(target && { logging: { targetBucket: target }, forceDestroy: true }),
        });
        """,
        "safe",
        "...(target && { forceDestroy: true }), }); if (target) {",
    ),
    "spread-into-a-rule": (
        """
        function make(days?: number, prefix?: string) {
          new aws.s3.Bucket("NAME", {
            lifecycleRules: [
              {
                enabled: true,
                noncurrentVersionExpiration: { days: 7 },
                ...(days ? { expiration: { days } } : {}),
                ...(prefix && { prefix, abortIncompleteMultipartUploadDays: 1 }),
              },
            ],
          });
        }
        make(3);
        """,
        "safe",
        "prefix ? { daysAfterInitiation: 1 } : undefined, expiration: days ? { days } : undefined",
    ),
    "overwrites-a-field": (
        """
        const more = { enabled: true, expiration: { days: 1 } };
        new aws.s3.Bucket("NAME", {
          lifecycleRules: [{ ...more, ...(isProd && { enabled: false }) }],
        });
        """,
        "none",
        "",
    ),
    "changed-since": (
        """
        let enabled = true;
        const versioning = { enabled };
        enabled = false;
        new aws.s3.Bucket("NAME", { versioning });
        """,
        "safe",
        "if (versioning.enabled) {",
    ),
    "list-of-two-buckets": (
        """
        const rules = [];
        rules.push({ enabled: true, expiration: { days: 3 } });
        if (isProd) rules.push({ enabled: true, abortIncompleteMultipartUploadDays: 1 });
        new aws.s3.Bucket("NAME-1", { lifecycleRules: rules });
        new aws.s3.Bucket("NAME-2", { lifecycleRules: rules });
        """,
        "safe safe",
        "if (rules.length > 0) {",
    ),
    "spread-lock": (
        """
        new aws.s3.Bucket("NAME", {
          ...(!isProd ? { objectLockConfiguration: { objectLockEnabled: "Enabled" } } : {}),
        });
        """,
        "safe",
        "...(!isProd ? { objectLockEnabled: true } : {})",
    ),
    "in-both-branches": (
        """
        new aws.s3.Bucket("NAME", {
          ...(isProd ? { requestPayer: "Requester" } : { requestPayer: "BucketOwner" }),
        });
        """,
        "none",
        "",
    ),
    "hides-a-default": (
        """
        const defaults = { versioning: { enabled: true } };
        new aws.s3.Bucket("NAME", { ...defaults, versioning: { enabled: false } });
        """,
        "none",
        "",
    ),
    "gives-way-to-the-caller": (
        """
        export function make(args: aws.s3.BucketArgs) {
          new aws.s3.Bucket("NAME", { versioning: { enabled: true }, ...args });
        }
        make({});
        """,
        "none",
        "",
    ),
    "out-of-the-callers-type": (
        """
        interface Args extends Omit<aws.s3.BucketArgs, "versioning" | "region"> {
          team: string;
        }
        export function make({ team, ...rest }: Args) {
          new aws.s3.Bucket("NAME", { versioning: { enabled: true }, ...rest });
        }
        make({ team: "web" });
        """,
        "safe",
        '"out-of-the-callers-type", { ...rest });',
    ),
    "own-index": (
        """
        new aws.s3.Bucket("NAME", {
          lifecycleRules: ["a/", "b/"].map((prefix, i) => {
            return { enabled: true, prefix, expiration: { days: i + 1 } };
          }),
        });
        """,
        "safe",
        "id: `rule-1-${i + 1}`",
    ),
    "optional-list": (
        """
        const origins = config.getObject<string[]>("origins");
        new aws.s3.Bucket("NAME", {
          corsRules: origins?.map((x) => ({ allowedMethods: ["GET"], allowedOrigins: [x] })),
        });
        """,
        "safe",
        "CorsRules?.length)",
    ),
    "list-of-the-caller": (
        """
        function make(corsRules?: aws.types.input.s3.BucketCorsRule[]) {
          new aws.s3.Bucket("NAME", { corsRules });
        }
        make([]);
        """,
        "safe",
        "if (corsRules?.length) {",
    ),
    "input-of-the-caller": (
        """
        function make(args: { cors?: pulumi.Input<aws.types.input.s3.BucketCorsRule[]> }) {
          new aws.s3.Bucket("NAME", { corsRules: args.cors });
        }
        make({ cors: [] });
        """,
        "safe",
        "!Array.isArray(args.cors) || args.cors.length > 0",
    ),
    "argument-of-the-caller": (
        """
        function make(args: Pick<aws.s3.BucketArgs, "corsRules" | "policy">) {
          const { policy } = args;
          new aws.s3.Bucket("NAME", { corsRules: args.corsRules, policy });
        }
        make({});
        """,
        "none none",
        "",
    ),
    "tags-of-the-caller": (
        """
        function make(tags: Record<string, string>) {
          const expiration = { days: 1 };
          new aws.s3.Bucket("NAME", { lifecycleRules: [{ enabled: true, tags, expiration }] });
        }
        make({});
        """,
        "safe",
        "Object.keys(tags).length > 0",
    ),
    "set-in-a-branch": (
        """
        let logging: aws.types.input.s3.BucketLogging | undefined;
        if (isProd) {
          logging = { targetBucket: "logs" };
        }
        new aws.s3.Bucket("NAME", { logging });
        """,
        "safe",
        "if (logging) {",
    ),
    "optional-in-its-type": (
        """
        let website: aws.types.input.s3.BucketWebsite | undefined;
        if (isProd) {
          website = { indexDocument: "index.html" };
        }
        new aws.s3.Bucket("NAME", { website });
        """,
        "none",
        "",
    ),
    "inside-an-input": (
        """
        let rules: aws.types.input.s3.BucketServerSideEncryptionConfiguration | undefined;
        if (isProd) {
          rules = { rule: { applyServerSideEncryptionByDefault: { sseAlgorithm: "AES256" } } };
        }
        new aws.s3.Bucket("NAME", { serverSideEncryptionConfiguration: rules });
        """,
        "none",
        "",
    ),
    "property-of-a-constant": (
        """
        const defaults = { versioning: { enabled: true }, team: "web" } as const;
        new aws.s3.Bucket("NAME", { versioning: defaults.versioning });
        """,
        "safe",
        'versioningConfiguration: { status: "Enabled" }',
    ),
    "flag-of-the-caller": (
        """
        interface Args {
          versioned?: boolean;
        }
        function make({ versioned = true }: Args) {
          new aws.s3.Bucket("NAME", { versioning: { enabled: versioned } });
        }
        make({});
        """,
        "safe",
        "if (versioned) {",
    ),
    "flag-that-is-an-input": (
        """
        export function make(args: { versioned?: pulumi.Input<boolean> }) {
          new aws.s3.Bucket("NAME", { versioning: { enabled: args.versioned } });
        }
        make({ versioned: true });
        """,
        "unsafe",
        "pulumi.output(args.versioned)",
    ),
    "redirect": (
        """
        const website = { redirectAllRequestsTo: config.get("to") ?? "https://example.com" };
        new aws.s3.Bucket("NAME", { website });
        """,
        "safe",
        "hostName: redirectBucketRedirectAllRequestsTo.replace(",
    ),
    "rules-as-objects": (
        """
        const routingRules: any = [{ Redirect: { ReplaceKeyWith: "a.html" } }];
        new aws.s3.Bucket("NAME", { website: { indexDocument: "index.html", routingRules } });
        """,
        "none",
        "",
    ),
    "policy-as-an-object": (
        """
        new aws.s3.Bucket("NAME", { policy: { Version: "2012-10-17", Statement: [] } });
        """,
        "safe",
        "new aws.s3.BucketPolicy(",
    ),
    "grants": (
        """
        new aws.s3.Bucket("NAME", {
          grants: [{ type: "CanonicalUser", id: "1", permissions: ["READ", "WRITE"] }],
        });
        """,
        "unsafe",
        'permission: "WRITE"',
    ),
}

ON = "{ versioning: { enabled: true } }"
SITE = '{ website: { indexDocument: "index.html" } }'

PLACES = {
    "for-each": (
        f'["NAME"].forEach((name) => new aws.s3.Bucket(name, {ON}));',
        "safe",
        "{ parent: bucket }); });",
    ),
    "in-a-result": (
        f'["NAME"].map((name) => ({{ name, logs: new aws.s3.Bucket(name, {ON}) }}));',
        "safe",
        "return { name, logs: bucket };",
    ),
    "block-on-one-line": (
        f'if (isProd) {{ new aws.s3.Bucket("NAME", {ON}); }}',
        "safe",
        "if (isProd) { const",
    ),
    "else-without-braces": (
        f"""
        let logs: aws.s3.Bucket;
        if (!isProd) logs = aws.s3.Bucket.get("NAME", "theirs");
        else logs = new aws.s3.Bucket("NAME", {SITE});
        export const host = logs.websiteEndpoint;
        """,
        "unsafe",
        "else { logs = new",
    ),
    "only-its-output": (
        f'export const {{ arn }} = new aws.s3.Bucket("NAME", {ON});',
        "safe",
        "export const { arn } = onlyItsOutputBucket;",
    ),
    "or-an-existing-one": (
        f"""
        function make(given?: aws.s3.Bucket) {{
          return given ?? new aws.s3.Bucket("NAME", {ON});
        }}
        make();
        """,
        "none",
        "",
    ),
    "field-initializer": (
        f"""
        class Store {{
          readonly bucket = new aws.s3.Bucket("NAME", {ON});
        }}
        new Store();
        """,
        "none",
        "",
    ),
    "after-another-declarator": (
        f'const name = "NAME", id = new aws.s3.Bucket(name, {ON}).id;',
        "none",
        "",
    ),
    "held-as-any-resource": (
        f'const held: pulumi.Resource = new aws.s3.Bucket("NAME", {ON});',
        "safe",
        "const held: pulumi.Resource = heldAsAnyResourceBucket;",
    ),
    "in-a-case": (
        f"""
        switch (isProd) {{
          case true:
            new aws.s3.Bucket("NAME", {ON});
            break;
        }}
        """,
        "safe",
        "}); break;",
    ),
    "optional-field-of-a-class": (
        f"""
        class Site {{
          private bucket?: aws.s3.Bucket;

          constructor() {{
            if (isProd) {{
              this.bucket = new aws.s3.Bucket("NAME", {SITE});
            }}
          }}

          get host() {{
            return this.bucket?.websiteEndpoint;
          }}
        }}
        export const host = new Site().host;
        """,
        "safe",
        "private bucketWebsite?: aws.s3.BucketWebsiteConfiguration;",
    ),
    "waits-for-a-branch": (
        """
        const logs = new aws.s3.Bucket("NAME", { acl: "log-delivery-write" });
        if (isProd) {
          const controls = new aws.s3.BucketOwnershipControls("NAME", {
            bucket: logs.id,
            rule: { objectOwnership: "ObjectWriter" },
          });
        }
        """,
        "unsafe",
        "let controls: aws.s3.BucketOwnershipControls | undefined;",
    ),
    "used-in-a-callback": (
        f"""
        const site = new aws.s3.Bucket("NAME", {ON});
        ["a", "b"].forEach((key) => {{
          new aws.s3.BucketObjectv2(`NAME-${{key}}`, {{ bucket: site.id, key }});
        }});
        """,
        "safe",
        "dependsOn: [siteVersioning]",
    ),
    "text-of-several-lines": (
        """
        ["NAME"].map((name) => new aws.s3.Bucket(name, { requestPayer: "Requester", tags: { a: `x
          y` } }));
        """,
        "safe",
        "return bucket;",
    ),
}

FORMS = VALUES | PLACES
