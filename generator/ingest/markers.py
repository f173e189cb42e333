"""What each USFM marker means for the text. USX and USFX name their styles the same way."""

from functools import cache

_ROLES = {
    "block": "p m po pr cls pmo pm pmc pmr pi mi nb pc ph b q qr qc qm lh li lf lim lit tr th thr thc tc tcr tcc sd pb",
    "title": "d",
    "heading": "s ms qa sp",
    "book name": "h",
    "skip": "id ide usfm sts rem restore toc toca mt mte mr sr r cl cp cd qd periph imt imte is ip ipi im imi ipq imq "
    "ipr ipc iq ib ili iot io iex ie",
    "note": "f fe ef x ex fig rq va vp ca fm cat esb",
    "capitals": "nd",
    "inline": "add addpn bk dc k ord pn png qt sig sls tl wj em bd it bdit no sc sup w wg wh wa rb pro ndx jmp ref qs "
    "qac litl lik liv ior iqt ts t xt",
}
_BY_MARKER = {marker: role for role, markers in _ROLES.items() for marker in markers.split()}


@cache
def role(marker: str) -> str | None:
    """None for a marker that is not USFM."""
    name = marker.lower().lstrip("+").partition("-")[0].rstrip("0123456789")
    return "inline" if name.startswith("z") else _BY_MARKER.get(name)
