"""Says how to install an optional part of ontokit."""


def missing_extra(purpose: str, extra: str) -> str:
    """The message for when `purpose` needs `extra`.

    It names the extra's own packages, which install however ontokit itself was installed.
    """
    from importlib.metadata import distributions

    own = next(iter(distributions(name="ontokit")), None)
    if own is None:
        return f"{purpose} needs ontokit to be installed, with the extra `{extra}`"
    stated = (line.replace('"', "'").partition(";") for line in own.requires or ())
    # Double quotes keep a version's < and > from every shell, Windows' too.
    packages = [f'"{name.strip()}"' for name, _, mark in stated if f"'{extra}'" in mark]
    return f"{purpose} needs the extra `{extra}`: pip install {' '.join(packages)}"
