import re

import httpx
import pytest


def get(url, **headers):
    return httpx.get(url, headers=headers, trust_env=False)


def test_every_documented_route_needs_the_token(site):
    document = get(f"{site.url}openapi.json").json()
    routes = [(m, path) for path, methods in document["paths"].items() for m in methods]
    assert ("post", "/api/search") in routes
    with httpx.Client(base_url=site.url, trust_env=False) as stranger:
        for method, path in routes:
            assert stranger.request(method, re.sub(r"{\w+}", "1", path)).status_code == 401, path
            assert document["paths"][path][method]["security"]


@pytest.mark.parametrize("header", [b"Bearer", b"Bearer wrong", b"Bearer \xff\xfe", b"Basic TOKEN"])
def test_a_wrong_token_is_refused(site, header):
    header = header.replace(b"TOKEN", site.token.encode())
    assert get(f"{site.url}api/library", Authorization=header).status_code == 401


def test_the_token_counts_in_neither_a_cookie_nor_the_address(site):
    url = httpx.URL(f"{site.url}api/library", params={"token": site.token})
    assert get(url, Cookie=f"token={site.token}").status_code == 401
    assert "set-cookie" not in site.api.get("library").headers


@pytest.mark.parametrize("host", ["other.example", "localhost.other.example:80", "[", ""])
def test_a_foreign_host_is_refused_even_with_the_token(site, host):
    assert site.api.get("library", headers={"Host": host}).status_code == 403
    assert get(site.url, Host=host).status_code == 403


@pytest.mark.parametrize("host", ["localhost:9000", "LOCALHOST", "[::1]:9000"])
def test_a_tunnel_from_another_port_is_let_in(site, host):
    headers = {"Host": host, "Origin": f"http://{host}"}
    assert site.api.get("library", headers=headers).status_code == 200


@pytest.mark.parametrize("origin", ["https://other.example", "http://127.0.0.1:1", "null"])
def test_a_foreign_origin_is_refused_even_with_the_token(site, origin):
    response = site.api.get("library", headers={"Origin": origin})
    assert response.status_code == 403
    assert "access-control-allow-origin" not in response.headers


@pytest.mark.parametrize("chunked", [False, True])
def test_an_upload_past_the_limit_is_refused(site, temporary_folder, chunked):
    files = {"files": ("large.stl", bytes(2_100_000))}
    request = site.api.build_request("POST", "search", files=files)
    body, headers = request.read(), {"Content-Type": request.headers["Content-Type"]}
    response = site.api.post("search", content=iter([body]) if chunked else body, headers=headers)
    assert response.status_code == 413
    assert "2 MB" in response.json()["detail"]
    assert not list(temporary_folder.iterdir())


@pytest.mark.parametrize("path", ["static/%2e%2e/app.py", "static/..%2fapp.py", "docs", "redoc"])
def test_nothing_else_is_served(site, path):
    assert get(site.url + path).status_code == 404


def test_answers_are_neither_cached_nor_framed_nor_referred_from(site):
    assert site.api.get("models").headers["cache-control"] == "no-store"
    headers = get(site.url).headers
    assert headers["referrer-policy"] == "no-referrer"
    assert "frame-ancestors 'none'" in headers["content-security-policy"]
