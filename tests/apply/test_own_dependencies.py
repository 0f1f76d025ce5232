"""Where ortinstall is installed in the target, what it needs never blocks a plan."""

import pytest


@pytest.fixture
def shared(world):
    world.index.add("colours", "1.0")
    world.index.add("app", requires=["colours==1.0"])
    world.install(
        world.index.add("ortinstall", requires=["colours>=2", "parser"]),
        world.index.add("parser", requires=["colours>=1.5"]),
        world.index.add("colours", "2.0"),
    )
    return world


@pytest.mark.parametrize("also", [[], ["ortinstall"]])
def test_an_app_gets_the_version_that_it_pins(shared, also):
    shared.apply("--no-verify", "app", *also)
    assert {"app-1.0", "colours-1.0"} <= set(shared.packages())
    assert "Nothing to do" in shared.apply("--no-verify", "app", *also).stdout


def test_a_dependency_that_another_package_shares_still_counts(shared):
    shared.install(shared.index.add("other", requires=["parser"]))
    assert "The installed parser requires colours>=1.5" in shared.apply("app", code=1).stderr
