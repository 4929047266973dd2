from tournaments.cache import StampedCache


def test_a_value_is_made_again_only_when_its_stamp_changes():
    cache, values = StampedCache(1), iter([{}, "second"])
    found = [cache.get_or_set("page", stamp, lambda: next(values)) for stamp in "1122"]
    assert found == [{}, {}, "second", "second"]
    assert cache.get("page", "1") is None


def test_the_key_used_longest_ago_makes_room():
    cache = StampedCache(2)
    for key in "abac":
        cache.get_or_set(key, "1", key.upper)
    assert [cache.get(key, "1") for key in "abc"] == ["A", None, "C"]
