"""Both sides are recorded under the real SDK."""

import pytest

from codemods.verify.comparison import Difference, compare, label
from codemods.verify.suggestions import suggest

pytestmark = pytest.mark.engines


def names(resources):
    return {resource.name for resource in resources}


def test_aliases_resolve_as_in_the_engine(recorded):
    before = recorded("""
        thing("same"); thing("named"); thing("bare"); thing("by-urn"); thing("adopted")
        home = group("home")
        thing("orphan", parent=home); thing("split", parent=home)
        app = group("app")
        thing("app-db", parent=app); thing("fixed", parent=app); thing("logs-app", parent=app)
        thing("app-cache", parent=app); thing("app-left", parent=app)
        thing("app-inner-leaf", parent=group("app-inner", parent=app))
        thing("typed-child", parent=group("typed", "test:index:Old"))
        thing("only-read", id="r-1")
    """)
    after = recorded("""
        thing("same", aliases=[Alias(name="matches-nothing")])
        thing("named2", aliases=[Alias(name="named")])
        thing("bare2", aliases=["bare"])
        thing("by-urn2", aliases=["urn:pulumi:dev::shop::test:index:Thing::by-urn"])
        home = group("home")
        thing("adopted", parent=home, aliases=[Alias(parent=pulumi.ROOT_STACK_RESOURCE)])
        thing("orphan", aliases=[Alias(parent=home)])
        thing("split2", aliases=[Alias(name="split"), Alias(parent=home)])
        web = group("web", aliases=[Alias(name="app")])
        thing("web-db", parent=web); thing("fixed", parent=web); thing("logs-web", parent=web)
        thing("web-redis", parent=web, aliases=[Alias(name="web-cache")])
        thing("web-inner-leaf", parent=group("web-inner", parent=web))
        typed = group("typed", "test:index:New", aliases=[Alias(type_="test:index:Old")])
        thing("typed-child", parent=typed)
        thing("left", aliases=[Alias(name="app-left", parent=web)])
    """)
    comparison = compare(before, after)
    assert {pair.before.name: pair.after.name for pair in comparison.aliased} == {
        "named": "named2",
        "by-urn": "by-urn2",
        "adopted": "adopted",
        "orphan": "orphan",
        "app": "web",
        "app-db": "web-db",
        "app-cache": "web-redis",
        "app-inner": "web-inner",
        "app-inner-leaf": "web-inner-leaf",
        "app-left": "left",
        "typed": "typed",
        "typed-child": "typed-child",
    }
    assert names(pair.after for pair in comparison.kept) == {"same", "home", "fixed"}
    assert names(comparison.deleted) == {"bare", "split", "logs-app"}
    assert names(comparison.added) == {"bare2", "split2", "logs-web"}
    assert comparison.clashes == comparison.changed == ()
    leaf = next(r for r in after.resources if r.name == "web-inner-leaf")
    assert label(leaf.urn) == "test:index:Group$test:index:Group$test:index:Thing::web-inner-leaf"


def test_clashes(recorded):
    before = recorded("""
        for name in "used", "wanted", "left", "right", "settled": thing(name)
        thing("steady", aliases=[Alias(name="settled")])
    """)
    after = recorded("""
        thing("twice"); thing("twice")
        thing("used"); thing("thief", aliases=[Alias(name="used")])
        thing("one", aliases=[Alias(name="wanted")]); thing("two", aliases=[Alias(name="wanted")])
        thing("left", aliases=[Alias(name="right")]); thing("right", aliases=[Alias(name="left")])
        thing("settled"); thing("steady", aliases=[Alias(name="settled")])
    """)
    assert [each.replace("test:index:Thing::", "") for each in compare(before, after).clashes] == [
        "alias clash: left is already in the stack, so its alias to right is ignored",
        "alias clash: one and two both claim wanted",
        "alias clash: right is already in the stack, so its alias to left is ignored",
        "alias clash: thief and used both claim used",
        "duplicate URN: twice",
    ]


def test_changes_are_shown_and_a_rename_alone_is_none(recorded):
    code = """
        a = thing({name!r}, aliases=[Alias(name="a")])
        thing("user", {{"of": a.id.apply(lambda id: f"x/{{id}}"), "ref": a}})
        thing("waits", depends_on=[a], deleted_with=a)
        thing("edited", {{"tags": {{"env": {env!r}, "team": "x"}}}}, {option})
        thing("code", {{"zip": pulumi.FileAsset("code.txt")}})
    """
    before = recorded(code.format(name="a", env="dev", option=""), {"code.txt": "one"})
    option = "delete_before_replace=False, ignore_changes=['tags']"
    after = recorded(code.format(name="b", env="prod", option=option), {"code.txt": "two"})
    changed = {pair.after.name: pair for pair in compare(before, after).changed}
    assert set(changed) == {"edited", "code"}
    assert changed["edited"].inputs == (Difference("tags.env", "dev", "prod"),)
    assert changed["edited"].options == (
        Difference("delete_before_replace", None, False),
        Difference("ignore_changes", None, ["tags"]),
    )


def test_suggested_aliases_keep_everything_when_pasted(recorded):
    before = recorded("""
        key = thing("key", {"size": 1})
        thing("lock", {"key": key.id})
        app = group("app")
        thing("app-db", {"size": 2}, parent=app); thing("logs-app", {"size": 3}, parent=app)
        thing("loose", {"size": 4})
        thing("freed", {"size": 5}, parent=group("home", "test:index:Home"))
        group("typed", "test:index:Old")
    """)
    new = """
        def aliases(name):
            return [eval(SUGGESTED[name])] if name in SUGGESTED else []
        key = thing("key2", {"size": 1}, aliases=aliases("key2"))
        thing("lock2", {"key": key.id}, aliases=aliases("lock2"))
        web = group("web", aliases=aliases("web"))
        thing("web-db", {"size": 2}, parent=web)
        thing("logs-web", {"size": 3}, parent=web, aliases=aliases("logs-web"))
        thing("loose", {"size": 4}, parent=web, aliases=aliases("loose"))
        group("home", "test:index:Home")
        thing("freed", {"size": 5}, aliases=aliases("freed"))
        group("typed", "test:index:New", aliases=aliases("typed"))
    """
    suggestions = suggest(before, recorded(new.replace("SUGGESTED", "dict()")))
    code = {each.candidates[0].name: each.code for each in suggestions.values() if each.code}
    assert code == {
        "key2": 'pulumi.Alias(name="key")',
        "lock2": 'pulumi.Alias(name="lock")',
        "web": 'pulumi.Alias(name="app")',
        "logs-web": 'pulumi.Alias(name="logs-app")',
        "loose": "pulumi.Alias(parent=pulumi.ROOT_STACK_RESOURCE)",
        "freed": 'pulumi.Alias(parent=pulumi.create_urn("home", "test:index:Home"))',
        "typed": 'pulumi.Alias(type_="test:index:Old")',
    }
    cured = compare(before, recorded(new.replace("SUGGESTED", repr(code))))
    assert cured.deleted == cured.added == cured.clashes == cured.changed == ()


def test_no_alias_is_suggested_for_a_tie_or_other_inputs(recorded):
    before = recorded('thing("a"); thing("b"); thing("grant", {"member": "ann"})')
    after = recorded('thing("c"); thing("d"); thing("grant2", {"member": "bob"})')
    suggestions = suggest(before, after)
    assert {urn[-1]: (s.code, names(s.candidates)) for urn, s in suggestions.items()} == {
        "a": ("", {"c", "d"}),
        "b": ("", {"c", "d"}),
    }
