from tests.support.commands import jinbang  # noqa: F401
