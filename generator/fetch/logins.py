"""Recognises a login that a host has put in front of a site, and says how to take it away."""

import re

import httpx

_SETTINGS = {
    "app.netlify.com": (
        "In Netlify, make the project public under Project configuration > General > Visitor access > Project "
        "visibility."
    ),
    "vercel.com/": "In Vercel, give the production address, or turn off Settings > Deployment Protection.",
    "cloudflareaccess.com": "In Cloudflare, turn off Access for this Worker or its domain.",
    "github.com/": "In GitHub, set the visibility to public under the repository's Settings > Pages.",
}
"""By the address to which that host's login leads."""
_ANY_HOST = "Make the site public in the host's settings."
_LOGIN_PATH = re.compile(r"/(log-?in|sign-?in|o?auth2?|authorize|sso|sso-api|edge-access)(/|$)")


def refusal(response: httpx.Response) -> str | None:
    """What to tell the user, if this asks for a login where a file was wanted."""
    target = response.headers.get("Location", "").lower()
    is_page = response.headers.get("Content-Type", "").startswith("text/html")
    page = response.content[:200_000].decode(errors="replace").lower() if is_page else ""
    leads_to_one = _LOGIN_PATH.search(target.partition("?")[0])
    if response.status_code != 401 and not leads_to_one and 'type="password"' not in page:
        return None
    setting = next((words for sign, words in _SETTINGS.items() if sign in target + page), _ANY_HOST)
    return f"The host asks for a login, so readers and programs cannot get the site. {setting}"
