"""Stock dialects are not checked when they are used, so that is done here."""

import pytest

from irdlvm import Context, vm
from irdlvm.context.stock import stock_names, stock_sources


@pytest.mark.parametrize("name", sorted(stock_names() - {"builtin"}))
def test_a_stock_dialect_loads_as_any_other_would(name):
    context = Context()
    context.load_sources(stock_sources(name))
    for definition in context.dialect(name).definitions:
        vm.validate(context.program(definition))


def test_builtin_is_valid_irdl_too():
    report = Context().verify(stock_sources("builtin")[0].text)
    assert [x.message for x in report.diagnostics] == ["the builtin dialect cannot be redefined"]
