"""Traps of `tf-create-before-destroy` and `tf-autoscaled-ignore-changes`."""

from tests.generated.code import Code, arguments, block
from tests.generated.draft import template
from tests.generated.repetition import Repetition

GROUP = arguments(
    {
        "availability_zones": '["us-east-1a"]',
        "min_size": 0,
        "max_size": 5,
        "wait_for_capacity_timeout": '"0"',
    }
)
TRACKING = '"TargetTrackingScaling"'


def replaced_in_use(draft):
    repetition = Repetition(draft)
    lifecycle = draft.one_of((), (), ["ignore_changes = [tags]"], ["prevent_destroy = false"])
    label = draft.name("site")
    name = repetition.unique(label).removesuffix('"') + '.test"'
    certificate = repetition.resource(
        "aws_acm_certificate",
        "certificate",
        f"domain_name = {_name_or_dependency(repetition, name)}",
        f"validation_method = {repetition.spell(['DNS'] * repetition.size)}",
        lifecycle=lifecycle,
    )
    repetition.resource(
        "aws_api_gateway_domain_name",
        "domain",
        f"domain_name = {name}",
        f"certificate_arn = {certificate.own('arn')}",
    )
    if draft.maybe(0.3):
        draft.output(certificate.every("arn"))
    repetition.finish()


def _name_or_dependency(repetition, name):
    """The flag spreads to what the resource depends on."""
    if repetition.draft.maybe(0.7):
        return name
    return repetition.resource("terraform_data", "host", f"input = {name}").own("output")


def autoscaled(draft):
    repetition = Repetition(draft)
    lifecycle = draft.one_of((), (), ["ignore_changes = []"], ["create_before_destroy = true"])
    draft.one_of(_scaled_group, _scaled_table)(repetition, lifecycle)
    repetition.finish()


def _scaled_group(repetition, lifecycle):
    group = repetition.resource(
        "aws_autoscaling_group",
        "group",
        GROUP,
        f"desired_capacity = {repetition.spell([0] * repetition.size, [1, None])}",
        'launch_configuration = "workers"',
        lifecycle=lifecycle,
        name_in="name",
    )
    scaler, name = _scaler_of(group)
    policy = {"name": '"grow"', "autoscaling_group_name": name, "policy_type": TRACKING}
    tracking = _tracking("target_tracking_configuration", "ASGAverageCPUUtilization")
    scaler("aws_autoscaling_policy", [*arguments(policy), tracking])


def _tracking(header, metric):
    kind = block("predefined_metric_specification", f'predefined_metric_type = "{metric}"')
    return block(header, "target_value = 50", kind)


def _scaled_table(repetition, lifecycle):
    draft = repetition.draft
    sizes = [draft.one_of(1, 5) for _ in range(repetition.size)]
    table = repetition.resource(
        "aws_dynamodb_table",
        "table",
        [
            'hash_key = "id"',
            f"read_capacity = {repetition.spell(sizes, known=True)}",
            "write_capacity = 1",
        ],
        block("attribute", 'name = "id"', 'type = "S"'),
        lifecycle=lifecycle,
        name_in="name",
    )
    scaler, name = _scaler_of(table)
    target = {
        "service_namespace": '"dynamodb"',
        "scalable_dimension": draft.spell("dynamodb:table:ReadCapacityUnits"),
        "resource_id": template("table/", Code(name)),
    }
    bounds = {"min_capacity": 1, "max_capacity": draft.spell(10, [20])}
    scaler("aws_appautoscaling_target", arguments(target | bounds))
    policy = arguments(target | {"name": '"grow"', "policy_type": TRACKING})
    header = "target_tracking_scaling_policy_configuration"
    tracking = _tracking(header, "DynamoDBReadCapacityUtilization")
    scaler("aws_appautoscaling_policy", [*policy, tracking])


def _scaler_of(scaled):
    """A function that adds an autoscaler for all, some or none of the instances; and their name."""
    draft, repetition = scaled.draft, scaled.repetition
    header, name = repetition.around([]), scaled.own("name")
    by, whole = repetition.by, scaled.address
    match draft.chance.randrange(8), by:
        case 0, "for_each":
            header, name = [f"for_each = {whole}"], "each.value.name"
        case 1, "for_each":
            chosen = draft.one_of('k != "b"', draft.condition(draft.maybe()))
            header = [f"for_each = {{ for k, v in {whole} : k => v if {chosen} }}"]
        case 0, "count":
            header = [f"count = length({whole})"]
        case 1, "count":
            header = [f"count = min(1, length({whole}))"]
        case 2, "count":
            header = [f"count = {draft.condition(draft.maybe())} ? length({whole}) : 0"]
        case 0, None:
            header = [f"count = {draft.condition(draft.maybe())} ? 1 : 0"]

    def add(kind, body):
        label = draft.name("scaler")
        draft.unemulated.append(block(f'resource "{kind}" "{label}"', body, header))

    return add, name
