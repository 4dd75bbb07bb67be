"""Rules as they travel in a link, and a link as a QR code.

What is packed is the text of a rules file, compressed by zlib and then in URL-safe Base64.
"""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from pinochle_rules import PinochleError
from pinochle_rules.table import limits, messages
from pinochle_rules.table.messages import Json


def shared(given: messages.Share) -> Json:
    text = _unpacked(given.packed or "") if given.text is None else given.text
    limits.check_rules_size(text)
    packed = urlsafe_b64encode(zlib.compress(text.encode(), 9))
    return {"text": text, "packed": packed.decode().rstrip("=")}


def _unpacked(packed: str) -> str:
    """No more is unpacked than could be pasted, however well it was compressed."""
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(urlsafe_b64decode(packed + "=="), limits.MESSAGE_BYTES + 1)
        limits.check_rules_size(data)
        if unpacker.eof:
            return data.decode()
    except PinochleError:
        raise
    except (ValueError, zlib.error):
        pass
    message = "The link is cut short or damaged. Ask for it again."
    raise PinochleError(message, "bad_value")


def qr_code(link: str) -> list[str] | None:
    import segno  # Slow to import, and most visits show no code.

    try:
        code = segno.make_qr(link, error="L")
    except segno.DataOverflowError:
        return None
    return ["".join(map(str, row)) for row in code.matrix]
