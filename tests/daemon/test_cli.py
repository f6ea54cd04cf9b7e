import pytest

from cardd.cli import _COMMANDS, main
from cardd.net.listener import bind
from cardproto import __version__
from cardproto.base import Refused


def exits(capsys, *args):
    with pytest.raises(SystemExit) as caught:
        main(args)
    return caught.value.code, *capsys.readouterr()


def test_version(capsys):
    assert exits(capsys, "--version") == (0, f"cardd {__version__}\n", "")


@pytest.mark.parametrize("command", _COMMANDS)
def test_every_command_has_help(capsys, command):
    code, out, _ = exits(capsys, command, "--help")
    assert (code, out.split()[:3]) == (0, ["usage:", "cardd", command])


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["stauts"], "Did you mean status?"),
        (["--colour"], "--colour"),
        (["kick"], "WHO"),
        (["password", "sesame"], "leave the password out"),
    ],
)
def test_wrong_usage_is_one_line_and_exit_2(capsys, args, words):
    code, out, err = exits(capsys, *args)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert words in err
    assert "sesame" not in err


def test_a_failure_is_one_line_and_exit_1_wherever_the_option_stands(capsys, tmp_path):
    for args in ["--state", str(tmp_path), "status"], ["status", "--state", str(tmp_path)]:
        assert main(args) == 1
        message = f"cardd: No daemon is running on the state in {tmp_path}.\n"
        assert capsys.readouterr() == ("", message)


@pytest.mark.parametrize("listen", ["127.0.0.1:99999", "127.0.0.1:x", "999.1.1.1", "a b"])
def test_a_bad_address_is_refused_by_name(listen):
    with pytest.raises(Refused, match=listen):
        bind(listen)
