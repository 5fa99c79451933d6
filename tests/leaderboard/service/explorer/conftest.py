from tests.support.explored_site import field, hidden, public, site  # noqa: F401
