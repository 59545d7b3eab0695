import pytest

from meleeround.errors import Invalid
from meleeround.sheets.measures import METER, parse_distance, parse_pool, parse_speed
from meleeround.sheets.places import place_name, places_meant


@pytest.mark.parametrize(
    ("one", "other"),
    [("spd22", "15 mph"), ("Speed 22", "22 Spd."), ("1 MPH", "1.609344 kph"), ("1,000 km/h", "1000kph"), ("0", "spd0")],
)
def test_speeds_compare_exactly(one, other):
    assert parse_speed(one).pace == parse_speed(other).pace
    assert parse_speed(str(parse_speed(one))) == parse_speed(one)


@pytest.mark.parametrize(("text", "length"), [("6 m", 6 * METER), ("1.5 metres", 1_500_000), ("20'", 6_096_000)])
def test_distances(text, length):
    assert parse_distance(text).length == length
    assert parse_distance(str(parse_distance(text))) == parse_distance(text)


@pytest.mark.parametrize(
    ("parse", "text", "said"),
    [
        (parse_speed, "12", "no unit"),
        (parse_speed, "12 knots", "no unit of speed"),
        (parse_speed, "-5 mph", "Cannot read"),
        (parse_speed, "m12ph", "Cannot read"),
        (parse_speed, "12 mph" + " " * 60 + "uphill", "Cannot read"),
        (parse_distance, "6", "no unit"),
        (parse_distance, "1,5 m", "Cannot read"),
        (parse_pool, "51/50", "above its maximum"),
        (parse_pool, "1,000,001", "1,000,000"),
        (parse_pool, "-1000001/5", "1,000,000"),
        (parse_pool, "1001x1D1000", "1,000,000"),
        (parse_pool, "-5", "below 0"),
        (parse_pool, "5/3D6", "must be a number"),
        (parse_pool, "1.000", "not understood"),
    ],
)
def test_refusals(parse, text, said):
    with pytest.raises(Invalid, match=said):
        parse(text)


@pytest.mark.parametrize(
    ("text", "written", "scale"),
    [
        ("50/50", "50", None),
        ("0/50", "0/50", None),
        ("36 of 50 M.D.C.", "36/50", "MD"),
        ("−3 / 20", "-3/20", None),
        ("1,000,000", "1000000", None),
        ("3d6+4 sdc", "3D6+4", "SDC"),
    ],
)
def test_pools(text, written, scale):
    pool, unit = parse_pool(text)
    assert (str(pool), unit) == (written, scale)


def test_places():
    assert [place_name(typed) for typed in ("Helmet", "Left_Arm", "Sensor  Dish")] == [
        "head",
        "left arm",
        "sensor dish",
    ]
    assert places_meant("Feet") == ("left foot", "right foot")
    assert places_meant("upper legs") == ("left upper leg", "right upper leg")
    assert places_meant("left arms") == ("left arms",)
