"""Every example in the manual and in the docstrings gives what it shows."""

import ast
import doctest
import importlib
import inspect
import re
import shutil
import tomllib
from pathlib import Path

import pytest

import hanoi_c
from hanoi_c.cli import argument_parser

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def pages_with(text):
    pages = [page for page in PAGES if text in page.read_text(encoding="utf-8")]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def leave_no_gigabytes(folder):
    yield
    shutil.rmtree(folder, ignore_errors=True)


@pages_with("```pycon")
def test_python_examples_give_the_output_shown(page):
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed


@pages_with("```console")
def test_shell_examples_give_the_output_shown(page, shell, monkeypatch):
    monkeypatch.setenv("SLURM_ARRAY_TASK_ID", "7")
    text = page.read_text(encoding="utf-8")
    for code, name in re.findall(r"```python\n(# (\w+\.py)\n.*?)```", text, re.DOTALL):
        Path(name).write_text(code, encoding="utf-8")
    for block in re.findall(r"```console\n(.*?)```", text, re.DOTALL):
        for example in block.split("$ ", 1)[1].split("\n$ "):
            line, _, shown = example.partition("\n")
            result = shell(line)
            assert (result.returncode, result.stderr) == (0, b""), line
            assert result.stdout.decode().rstrip("\n") == shown.rstrip("\n")


def reward_recipe():
    text = (ROOT / "docs" / "recipes.md").read_text(encoding="utf-8")
    examples = doctest.DocTestParser().get_examples(text)
    [source] = [it.source for it in examples if it.source.startswith("def reward(")]
    names = {name: getattr(hanoi_c, name) for name in hanoi_c.__all__}
    exec(source, names)
    return names["reward"]


@pytest.mark.parametrize("last_line", ["", "A", "A -", "A ->", "A -> "])
def test_a_response_that_is_cut_off_is_rewarded_for_its_whole_moves(last_line):
    reward = reward_recipe()
    whole = reward("<answer>\nA -> B\n</answer>", 2, "ABC")
    assert reward(f"<answer>\nA -> B\n{last_line}", 2, "ABC") == whole > 0


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.once
@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_every_link_has_a_target(page):
    links = re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8"))
    for name, anchor in links:
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_description_for_an_index_needs_no_other_file():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert ROOT / project["readme"] in PAGES  # So its examples are run.
    assert "](" not in (ROOT / project["readme"]).read_text(encoding="utf-8")


def test_every_docstring_example_runs_and_passes():
    runner, prompts = doctest.DocTestRunner(), 0
    public = {name: getattr(hanoi_c, name) for name in hanoi_c.__all__}
    installed = Path(hanoi_c.__file__).parent.parent
    runner.run(doctest.DocTestParser().get_doctest(hanoi_c.Move.__doc__, public, "Move", None, 0))
    for path in Path(hanoi_c.__file__).parent.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        prompts += source.count(">>> ")
        module = ".".join(path.relative_to(installed).with_suffix("").parts)
        names = public | vars(importlib.import_module(module.removesuffix(".__init__")))
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
                text = ast.get_docstring(node) or ""
                runner.run(doctest.DocTestParser().get_doctest(text, names, path.name, None, 0))
    assert (runner.failures, runner.tries) == (0, prompts)


def public_callables():
    for name in hanoi_c.__all__:
        value = getattr(hanoi_c, name)
        if callable(value):
            yield name, value
        if isinstance(value, type):
            methods = [it for it in vars(value) if inspect.isroutine(getattr(value, it, None))]
            yield from ((it, getattr(value, it)) for it in methods if not it.startswith("_"))


@pytest.mark.once
@pytest.mark.parametrize(("name", "value"), list(public_callables()))
def test_a_public_docstring_explains_each_parameter_and_has_an_example(name, value):
    assert ">>> " in value.__doc__
    assert isinstance(value, type) or "Returns:" in value.__doc__
    if name not in ("Solution", "IllegalMoveError"):  # Users do not construct these.
        parameters = inspect.signature(value).parameters.keys() - {"self"}
        assert [it for it in parameters if f"    {it}: " not in value.__doc__] == []


def test_examples_in_the_help_succeed(shell):
    shell("hanoi-c solve 3 > answer.txt; hanoi-c solve 10 -f judge > output.txt; echo 3 > n.txt")
    for about in argument_parser.COMMANDS.values():
        for example in about.examples:
            assert shell(f"hanoi-c {example}", b"3").returncode == 0, example


def test_the_readmes_picture_is_current():
    assert (ROOT / "docs" / "hanoi.svg").read_text() == hanoi_c.solve(4).svg(loop=True)
