from tests.support.explored_site import field, site  # noqa: F401
