"""What a module may make although the preview does not list it."""

from collections.abc import Iterator

from clusterwright.cost.items import Unpriced
from clusterwright.cost.resources import is_free
from clusterwright.preview.frame import Frame
from clusterwright.preview.preview import Preview

_UNREAD = "its resources cannot be worked out before deployment"


def unseen(preview: Preview, module_id: str) -> Iterator[Unpriced]:
    top = preview.wiring.frames.get(module_id)
    if preview.expansion.instances[module_id].module.kind == "packer":
        yield Unpriced("an image", "its build and its storage are billed by time and size")
    elif top is None:
        yield Unpriced("the module", _UNREAD)
    else:
        try:
            for frame in top.work_out_everything():
                yield from _in_frame(frame)
        except RecursionError:
            yield Unpriced("the module", _UNREAD)


def _in_frame(frame: Frame) -> Iterator[Unpriced]:
    if not frame.program.whole:
        yield Unpriced("its .tf.json files", "their resources are not read")
    for address in frame.program.blocks:
        if address[0] == "module":
            if frame.callees(address) is None:
                yield Unpriced(f"module.{address[1]}", _UNREAD)
        elif frame.copies(address) is None or address in frame.refused:
            if address[:2] == ("fact", "vms"):
                yield Unpriced("VMs that it starts", "their number is not known before deployment")
            elif len(address) == 2 and not is_free(address[0]):
                yield Unpriced(".".join(address), "its count is not known before deployment")
