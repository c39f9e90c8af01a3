"""What a release offered keeps working: the first promise of docs/compatibility.md."""

from testing.public_surface import current_names, stored_names


def test_no_public_name_is_gone():
    assert sorted(stored_names() - current_names()) == []


def test_every_public_name_is_stored():
    new = sorted(current_names() - stored_names())
    assert not new, "If they are meant to last, run in tools/: python -m testing.public_surface"
