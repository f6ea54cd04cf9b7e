import logging

from cardd.logs import OneLine


def formatted(*, debug):
    try:
        {}["A" + "s"]
    except KeyError as error:
        fault = (KeyError, error, error.__traceback__)
    record = logging.LogRecord("cardd", logging.ERROR, "", 0, "%s left", ("A\nB\x1b",), fault)
    return OneLine(debug=debug).format(record)


def test_a_fault_is_one_line_that_gives_its_place_but_no_card():
    assert formatted(debug=False).endswith(" A B left (KeyError at test_logs.py:8)")


def test_debugging_shows_the_whole_traceback():
    assert "KeyError: 'As'" in formatted(debug=True)
