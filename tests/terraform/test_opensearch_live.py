"""With the real provider, an edit to a policy fails on 5.64, and succeeds after either patch."""

import pytest

from tests.support.golden import GOLDEN, Case
from tests.support.opensearch import opensearch_serverless
from tests.support.terraform import TerraformError, Workspace

pytestmark = pytest.mark.engines

FAULT = "Provider produced inconsistent result after apply"


def code(case, stage, permission="aoss:ReadDocument"):
    files = Case(GOLDEN / case).files(stage).items()
    return {name: data.decode().replace("aoss:ReadDocument", permission) for name, data in files}


def permissions(service):
    policies = (detail["policy"] for (kind, _), detail in service.live.items() if kind == "data")
    return [policy[0]["Rules"][0]["Permission"][0] for policy in policies]


def test_an_edit_fails_until_the_provider_is_upgraded(tmp_path):
    case = "tf-opensearch-provider-floor/example"
    with opensearch_serverless() as service:
        workspace = Workspace(tmp_path, service.url, aws="5.64.0")
        workspace.load(code(case, "before"))
        workspace.apply()
        workspace.load(code(case, "before", "aoss:WriteDocument"))
        with pytest.raises(TerraformError, match=FAULT):
            workspace.apply()
        workspace.load(code(case, "after-unsafe", "aoss:*"), aws="5.70.0")
        workspace.apply()
        assert permissions(service) == ["aoss:*"]


def test_without_an_upgrade_an_edit_replaces_each_policy(tmp_path):
    case = "tf-opensearch-replace-policy/instances"
    with opensearch_serverless() as service:
        workspace = Workspace(tmp_path, service.url, aws="5.64.0")
        workspace.load(code(case, "before"))
        workspace.apply()
        workspace.load(code(case, "after-unsafe"))
        workspace.apply()
        service.writes.clear()
        workspace.load(code(case, "after-unsafe", "aoss:*"))
        workspace.apply("-var=public=false")
        assert permissions(service) == ["aoss:*", "aoss:*"]
        verbs = [verb for verb, _ in service.writes]
        assert sorted(verbs) == ["Create"] * 4 + ["Delete"] * 4
        for name in {name.rpartition("-")[0] for _, name in service.writes}:
            own = [verb for verb, each in service.writes if each.startswith(name)]
            assert own == ["Create", "Delete"]
