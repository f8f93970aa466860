import pytest

import hcl_rewrite as hcl


def edited(text, change):
    document = hcl.parse(text)
    return hcl.apply(document, change(document.blocks()[0]))


def set_long(block):
    return hcl.set_attribute(block, "longer", "2")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a {}\n", "a {\n  longer = 2\n}\n"),
        ("a { x = 1 } # why\n", "a {\n  x      = 1\n  longer = 2\n} # why\n"),
        ("a {\n  longer = 1 # why\n}", "a {\n  longer = 2 # why\n}"),
        ("a {\n\tx = 1\n\n\tb {}\n}\n", "a {\n\tx      = 1\n\tlonger = 2\n\n\tb {}\n}\n"),
        ("a {\n  b {}\n}\n", "a {\n  longer = 2\n\n  b {}\n}\n"),
        ("\ufeffa {\r\n  é = 1\r\n}\r\n", "\ufeffa {\r\n  é      = 1\r\n  longer = 2\r\n}\r\n"),
        ("a {\n  x = [\n    1,\n  ]\n}\n", "a {\n  x = [\n    1,\n  ]\n  longer = 2\n}\n"),
        ("a {\n  x = <<E\ny = 1\nE\n}\n", "a {\n  x      = <<E\ny = 1\nE\n  longer = 2\n}\n"),
        # Code that was never aligned is not aligned for its author.
        ("a {\n    x = 1\n    yy = 1\n}\n", "a {\n    x = 1\n    yy = 1\n    longer = 2\n}\n"),
    ],
)
def test_set_attribute(before, after):
    assert edited(before, set_long) == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a {\n  x    = 1\n  gone = 2 # beside\n}\n", "a {\n  x = 1\n}\n"),
        ("a {\n  x = 1\n\n  # above\n  gone = 2\n\n  y = 1\n}\n", "a {\n  x = 1\n\n  y = 1\n}\n"),
        ("a {\n  gone = 2\n\n  # stays\n  y = 1\n}\n", "a {\n  # stays\n  y = 1\n}\n"),
        ("a {\n\n  x = 1\n\n  gone = 2\n}\n", "a {\n\n  x = 1\n}\n"),
        (
            "a {\n  x = 1 # x's\n  gone = [\n  ]\n  yy = 1\n}\n",
            "a {\n  x  = 1 # x's\n  yy = 1\n}\n",
        ),
        ("a { gone = 2 }\n", "a {}\n"),
    ],
)
def test_remove(before, after):
    assert edited(before, lambda block: hcl.remove(block.attributes["gone"])) == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("[]", "[n]"),
        ("[a]", "[a, n]"),
        ("[a, ]", "[a, n, ]"),
        ("[\n    a # one, two\n  ]", "[\n    a, # one, two\n    n,\n  ]"),
        ("[\n    # none\n  ]", "[\n    # none\n    n,\n  ]"),
        ("[<<E\nx\nE\n  ]", "[<<E\nx\nE\n    ,\n    n,\n  ]"),
    ],
)
def test_extend_list(before, after):
    text = edited(
        f"a {{\n  x = {before}\n}}\n", lambda block: hcl.extend_list(block.value("x"), "n")
    )
    assert text == f"a {{\n  x = {after}\n}}\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("{}", "{ new = 2 }"),
        ("{ new = 1 }", "{ new = 2 }"),
        ('{ "a" : 1 }', '{ "a" : 1, "new" : 2 }'),
        ("{\n    a = 1\n  }", "{\n    a   = 1\n    new = 2\n  }"),
        ("{\n    a = 1,\n  }", "{\n    a   = 1,\n    new = 2,\n  }"),
    ],
)
def test_set_key(before, after):
    text = edited(f"a {{\n  x = {before}\n}}\n", lambda b: hcl.set_key(b.value("x"), "new", "2"))
    assert text == f"a {{\n  x = {after}\n}}\n"


def test_a_block_moves_to_another_file_with_its_comments():
    source = hcl.parse("a {\n  # why\n  b {\n    x = <<-E\n      t\n    E\n  } # end\n}\n", "one")
    target = hcl.parse("c {}", "two")
    edits = hcl.move(source.block("a").block("b"), target)
    assert hcl.apply(source, edits) == "a {\n}\n"
    assert hcl.apply(target, edits) == "c {}\n\n# why\nb {\n  x = <<-E\n    t\n  E\n} # end"


def test_a_licence_stays_at_the_top():
    text = edited("# Copyright us\na {}\n", lambda block: hcl.add_before(block, hcl.NewBlock("b")))
    assert text == "# Copyright us\n\nb {}\n\na {}\n"


def test_overlapping_edits_are_refused():
    with pytest.raises(ValueError, match="overlap"):
        edited("a {\n  x = 1\n}\n", lambda b: hcl.remove(b) + hcl.set_attribute(b, "x", "2"))
