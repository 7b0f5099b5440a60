"""What the syntax of a quantized type ensures must hold of one from bytecode or Python too."""

import pytest

import irdlvm
from irdlvm.ir import Attribute

PER_AXIS = "!quant.uniform<i8:f32:1, {0.5:1, 2.0}>"
BLOCKS = "!quant.uniform<i8:f32:{0:1, 1:2}, {{0.5:1, 2.0}}>"


@pytest.mark.parametrize(
    "text, index, parameter, message",
    [
        (PER_AXIS, 7, "[1]", "illegal number of scales and zeroPoints"),
        (PER_AXIS, 7, "1", "illegal number of scales and zeroPoints"),
        (PER_AXIS, 7, '[1, "zero"]', "expected a literal of type 'i64'"),
        (PER_AXIS, 6, "[]", "expected at least one scale"),
        (PER_AXIS, 6, "[0.5 : f32, 2.0]", "expected a literal of type 'f64'"),
        (PER_AXIS, 4, "1 : i64", "expected a literal of type 'i32'"),
        (PER_AXIS, 5, "[[0, 1]]", "and no blocks"),
        (BLOCKS, 5, "[0, 1]", "expected pairs of an axis and a size"),
        ("!quant.calibrated<f32<-1.5:2.5>>", 1, "-1.5 : f16", "expected a literal of type 'f64'"),
    ],
)
def test_a_parameter_that_cannot_be_written_is_invalid(text, index, parameter, message):
    context = irdlvm.Context()
    valid = context.attribute(text)
    assert context.check_attribute(valid).ok
    parameters = list(valid.parameters)
    parameters[index] = context.attribute(parameter)
    report = context.check_attribute(Attribute(valid.kind, tuple(parameters)))
    assert report.verdict == "invalid"
    assert message in str(report)
