"""The eight-bit layers with which the SciAI encoders are trained agree with torch's."""

import runpy
import shutil

import pytest

torch = pytest.importorskip("torch")

pytestmark = pytest.mark.skipif(
    not (shutil.which("gcc") and torch.cpu._is_avx2_supported()), reason="needs gcc and AVX2"
)


@pytest.fixture(scope="module")
def script(repository):
    return runpy.run_path(str(repository / "benchmarks/sciai/eight_bit/linear.py"))


def error(found, wanted):
    return float((found - wanted).norm() / wanted.norm())


@pytest.mark.parametrize(("rows", "inputs", "outputs"), [(5, 16, 16), (131, 272, 48)])
def test_outputs_and_gradients_are_within_three_percent(script, rows, inputs, outputs):
    torch.manual_seed(0)
    layer = torch.nn.Linear(inputs, outputs)
    batch = torch.randn(2, rows, inputs, requires_grad=True)
    slope = torch.randn(2, rows, outputs)
    results = [
        (output, *torch.autograd.grad(output, (batch, *layer.parameters()), slope))
        for output in (script["forward"](layer, batch), layer(batch))
    ]
    with torch.no_grad():
        assert 0 < max(map(error, *results)) < 0.03


def test_tokens_with_next_to_no_gradient_are_skipped(script):
    torch.manual_seed(0)
    layer, batch = torch.nn.Linear(128, 128), torch.randn(4, 128, requires_grad=True)
    slope = torch.randn(4, 128) * torch.tensor([[1], [1e-3], [0.1], [0]])
    found, wanted = (
        torch.autograd.grad(output, batch, slope)[0]
        for output in (script["forward"](layer, batch), layer(batch))
    )
    assert found.any(dim=1).tolist() == [True, False, True, False]
    assert error(found, wanted) < 0.03


def test_rows_that_point_one_way_do_not_overflow(script):
    torch.manual_seed(0)
    rows = torch.cat([torch.ones(4, 256), torch.eye(4, 256) * 1e6, torch.randn(8, 256)])
    for row, found in zip(rows, script["product"](rows, rows).diagonal(), strict=True):
        assert error(found, row @ row) < 0.03


def test_a_layer_that_is_not_training_is_exact(script):
    layer, batch = torch.nn.Linear(16, 16).eval(), torch.randn(3, 16)
    assert torch.equal(script["forward"](layer, batch), layer(batch))
