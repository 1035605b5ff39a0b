"""Moves a stored graph's operators to where every supported ONNX Runtime has a kernel for them.

The graphs need opset 23 for `Attention`, and ONNX Runtime 1.23 has no `QuantizeLinear` in that
opset. Every version has the same kernel in the domain `com.microsoft`, which a graph with int8
layers imports already. The `onnx` package is too large to depend on for this one edit, so it is
made in protobuf's wire format: https://protobuf.dev/programming-guides/encoding/
"""

from collections.abc import Callable, Iterator

# Field numbers in onnx.proto.
_GRAPH, _NODE, _OP_TYPE, _DOMAIN = 7, 1, 4, 7
# Wire types, and the sizes of the fixed ones.
_VARINT, _SIZED = 0, 2
_FIXED = {1: 8, 5: 4}


def portable(model: bytes) -> bytes:
    """The serialised `model`, edited. A damaged one may raise a `LookupError`."""
    return _edited(model, _GRAPH, lambda graph: _edited(graph, _NODE, _portable_node))


def _portable_node(node: bytes) -> bytes:
    if _field(_OP_TYPE, b"QuantizeLinear") in (whole for _, _, whole in _fields(node)):
        return node + _field(_DOMAIN, b"com.microsoft")  # The last value of a field counts.
    return node


def _edited(message: bytes, wanted: int, edit: Callable[[bytes], bytes]) -> bytes:
    return b"".join(
        _field(number, edit(value)) if number == wanted else whole
        for number, value, whole in _fields(message)
    )


def _fields(message: bytes) -> Iterator[tuple[int, bytes, bytes]]:
    """Each field's number, its value, and all of its bytes."""
    end = 0
    while (start := end) < len(message):
        tag, position = _read_varint(message, start)
        number, kind = divmod(tag, 8)
        if kind == _VARINT:
            _, end = _read_varint(message, position)
        elif kind == _SIZED:
            size, position = _read_varint(message, position)
            end = position + size
        else:
            end = position + _FIXED[kind]
        if end > len(message):
            raise IndexError("a field runs past the end")
        yield number, message[position:end], message[start:end]


def _field(number: int, value: bytes) -> bytes:
    return _varint(8 * number + _SIZED) + _varint(len(value)) + value


def _read_varint(data: bytes, position: int) -> tuple[int, int]:
    """The number at `position`, and where it ends."""
    value = shift = 0
    while data[position] >= 0x80:
        value |= (data[position] & 0x7F) << shift
        position, shift = position + 1, shift + 7
    return value | data[position] << shift, position + 1


def _varint(value: int) -> bytes:
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + _varint(value >> 7)
