import sys

import pytest

from extabs_core.errors import InputError
from extabs_core.training.hub import resolve_commit


@pytest.mark.parametrize("module", ["transformers", "torch", "accelerate", "datasets"])
def test_any_missing_part_of_an_extra_gives_the_install_command(monkeypatch, module):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(InputError, match=rf"needs {module}.* pip install 'extabs\[models\]'"):
        resolve_commit("owner/model")
