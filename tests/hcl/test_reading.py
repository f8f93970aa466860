import pytest

import hcl_rewrite as hcl
from hcl_rewrite.syntax import MAX_BYTES, MAX_NESTING


def value(text):
    return hcl.parse(f"x = {text}\n").value("x")


def grouped(expression):
    match expression:
        case hcl.Operation(operands=(left, right)):
            return f"({grouped(left)} {expression.operator} {grouped(right)})"
        case hcl.Operation(operands=(operand,)):
            return f"({expression.operator}{grouped(operand)})"
        case hcl.Conditional():
            return "({} ? {} : {})".format(*map(grouped, expression.children))
    return expression.text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a + b.c * d[0]", "(a + (b.c * d[0]))"),
        ("a - b - c", "((a - b) - c)"),
        ("!a.b && c < 1 == d || e", "(((!a.b) && ((c < 1) == d)) || e)"),
        ("a ? b : c ? d : e", "(a ? b : (c ? d : e))"),
        ("a ? b ? c : d : e.f", "(a ? (b ? c : d) : e.f)"),
    ],
)
def test_operators_group_as_in_hcl(text, expected):
    assert grouped(value(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"a.b $${c.d} ${e.f}"', ["e.f"]),
        ("<<-T\n  é ${a.b[c.d].e}\n  T", ["a.b[c.d].e", "c.d"]),
        ("[for k, v in v.all : v.id if k != x.y]", ["v.all", "x.y"]),
        ("{ for v in a.b : v.k => [for w in v.l : w + u]... }", ["a.b", "u"]),
        ('"%{ for i in i.all }${i}${j}%{ endfor }${i}"', ["i.all", "j", "i"]),
        ('"%{ if a }${b}%{ else }${c}%{ endif }"', ["a", "b", "c"]),
        ("{ key = a, (b) = 1 }", ["a", "b"]),
        ("provider::aws::arn_parse(a.b.0.c)[d].e", ["a.b.0.c", "d"]),
        ("f(a.*.b, /* c.d */ e[*].f...)", ["a.*.b", "e[*].f"]),
    ],
)
def test_references(text, expected):
    assert [reference.text for reference in hcl.references(value(text))] == expected


def test_a_dynamic_iterator_is_bound_in_the_content_only():
    document = hcl.parse(
        'dynamic "rule" {\n  for_each = rule.all\n  content {\n    a = rule.value\n'
        '    dynamic "inner" {\n      for_each = rule.value.items\n      iterator = it\n'
        "      content {\n        b = [it.key, inner.x]\n      }\n    }\n  }\n}\n"
    )
    assert [reference.text for reference in hcl.references(document)] == ["rule.all", "inner.x"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r'"a\n\"b\" \u00e9"', 'a\n"b" é'),
        ('"  padded  "', "  padded  "),
        ('("${"x"}")', "x"),
        ("<<-T\n    a\n      b\\n\n    T", "a\n  b\\n\n"),
        ('"${a}"', None),
    ],
)
def test_strings(text, expected):
    assert value(text).string == expected


def test_places_count_characters():
    block = hcl.parse('# 🙂\nresource "é" x {\n  größe = "ü" # note\n}\n').block("resource", "é")
    size = block.attributes["größe"]
    assert block.labels == ("é", "x")
    assert (size.value.line, size.value.column, size.value.text) == (3, 11, '"ü"')
    assert size.comment_beside.text == "# note"
    assert [comment.text for comment in block.comments_above] == ["# 🙂"]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("a {\n}\n\nb {\n  x = 1\n\nc {\n}\n", 4, "`{` is never closed"),
        ("a {\n  x = 1\n  y = = 2\n}\n", 3, "unexpected `= 2`"),
        ('a {\n  x = 1\n  y = "abc\n  z = "d"\n}\n', 3, "the string is never closed"),
        ("a {\n  x = <<E\nabc\n}\n", 2, "`<<E` is never closed"),
        ("a {\n}\n}\n", 3, "unexpected `}`"),
        ("a {\n  y =\n}\n", 2, "expected a value"),
        ("a {\n}\n<<<<<<< HEAD\n", 3, "unexpected `<<<<<<< HEAD`"),
        ('{"a": 1}\n', 1, "expected a block"),
    ],
)
def test_a_syntax_error_names_its_line_and_cause(text, line, cause):
    with pytest.raises(hcl.ParseError) as raised:
        hcl.parse(text, "main.tf")
    assert (raised.value.path, raised.value.line) == ("main.tf", line)
    assert cause in raised.value.message


@pytest.mark.parametrize(
    ("opening", "closing"), [("[", "]"), ("f(", ")"), ('"${', '}"'), ("{ a = ", "}")]
)
def test_nesting_is_read_up_to_the_limit_and_refused_past_it(opening, closing):
    limit = 63 if "$" in opening else MAX_NESTING
    at_limit = value(opening * limit + "deep" + closing * limit)
    assert [reference.text for reference in hcl.references(at_limit)] == ["deep"]
    for depth in (limit + 1, 100_000):
        with pytest.raises(hcl.ParseError, match="deeper than the limit"):
            value(opening * depth + "deep" + closing * depth)


def test_a_huge_file_is_refused():
    with pytest.raises(hcl.ParseError, match="limit of 4 MB"):
        hcl.parse("#" * (MAX_BYTES + 1))


@pytest.mark.parametrize("link", ["1 + ", "a ? b : ", "!"])
def test_an_endless_chain_of_operators_is_refused(link):
    assert value(link * 100 + "end").text.endswith("end")
    with pytest.raises(hcl.ParseError, match="operators nest deeper than the limit"):
        value(link * 5_000 + "end")


def test_a_file_too_dense_for_memory_is_refused():
    with pytest.raises(hcl.ParseError, match="limit of 1,500,000 syntax nodes"):
        value(f"[{'1,' * 400_000}]")


@pytest.mark.parametrize("number", ["1e9", "1E+3", "25e-1", "1.5e3"])
def test_exponents(number):
    block = hcl.parse(f'a {{\n  x = "{number}"\n  y = 5 * {number}\n  z {{}}\n}}\n').block("a")
    assert block.value("x").string == number
    assert block.value("y").operands[1].value == float(number)
    assert [each.type for each in block.blocks()] == ["z"]


def test_an_item_is_made_from_a_span_like_any_node():
    assert hcl.Item(hcl.parse("size = 1\n"), 0, 4).text == "size"
