"""A corpus and settings to matrices, rankings and explanations.

`__init__.pyi` lists the public names. Each is imported when it is first used, so a command loads only its own analysis.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
