def test_a_link_to_a_rule_opens_on_it(live_site, phone, check_accessibility):
    phone.goto(live_site + "/rules/#MOVE-10")
    rule = phone.locator(":target")
    assert "1 panic" in rule.inner_text()
    assert 0 <= rule.bounding_box()["y"] < phone.viewport_size["height"]
    check_accessibility(phone)
