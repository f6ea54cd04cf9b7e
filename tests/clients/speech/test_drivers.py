"""Our engine over pyttsx3's real Windows and macOS drivers, with only the system stood in for."""

import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
import pyttsx3

from cardc.speech import engine


@pytest.fixture
def load(monkeypatch):
    """Makes an engine of that driver, over these modules."""

    def make(driver, modules):
        for name, module in modules.items():
            monkeypatch.setitem(sys.modules, name, module)
        return pyttsx3.Engine(driver)

    yield make
    for driver in ("sapi5", "nsss"):
        sys.modules.pop(f"pyttsx3.drivers.{driver}", None)


class ComError(Exception):
    pass


def token(name, **attributes):
    def attribute(key):
        if key not in attributes:
            raise ComError(key)
        return attributes[key]

    return SimpleNamespace(Id=name, GetDescription=lambda: name, GetAttribute=attribute)


DAVID = token("David", Language="409", Gender="Male", Age="Adult")
HEDDA = token("Hedda", Language="407", Gender="Female", Age="Adult")
ZIRA = token("Zira", Language="409", Gender="Female", Age="Adult")


@pytest.mark.parametrize(
    ("installed", "speaker"),
    [
        ([DAVID, HEDDA, ZIRA], "Zira"),
        ([DAVID, HEDDA], "Hedda"),
        ([DAVID, token("Two", Language="409;9", Gender="Female", Age="Adult")], "David"),
        ([DAVID, token("Ageless", Language="409", Gender="Female")], "David"),
    ],
)
def test_windows_speaks_into_the_file_whatever_voices_it_has(load, tmp_path, installed, speaker):
    voice, stream, com = MagicMock(Voice=DAVID), MagicMock(), MagicMock()
    voice.GetVoices.return_value = installed
    voice.Speak = lambda text: Path(voice.AudioOutputStream.Open.call_args[0][0]).write_text(
        f"{voice.Voice.Id}: {text}"
    )
    com.client.CreateObject = {"SAPI.SPVoice": voice, "SAPI.SPFileStream": stream}.get
    modules = {"comtypes": com, "comtypes.client": com.client, "comtypes.gen": com.gen}
    sapi = load("sapi5", {**modules, "pythoncom": MagicMock()})
    engine.speak(sapi, "I fold.", "female", 0, str(file := tmp_path / "sound.wav"))
    assert file.read_text() == f"{speaker}: I fold."
    stream.close.assert_called_once()


class CocoaObject:
    @classmethod
    def alloc(cls):
        return cls()


def test_macos_finishes_its_aiff_before_that_is_made_a_wav(load, tmp_path, monkeypatch):
    run_loop, converted, cocoa = [], [], MagicMock(NSObject=CocoaObject)
    cocoa.python_method = lambda method: method
    cocoa.super = lambda kind, instance: SimpleNamespace(init=lambda: instance)
    cocoa.NSURL.fileURLWithPath_ = Path
    cocoa.NSTimer.scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_ = (
        lambda _, driver, *rest: run_loop.append(lambda: driver.onPumpFirst_(None))
    )
    cocoa.NSRunLoop.currentRunLoop().runMode_beforeDate_ = lambda *_: run_loop.pop(0)() or True

    class Stopper(CocoaObject):
        removeRunLoopStopperFromRunLoop_ = MagicMock()

        def shouldRun(self):
            return not self.shouldStop

        def addRunLoopStopper_toRunLoop_(self, loop):
            cocoa.AppHelper.stopEventLoop = self.stop

    cocoa.AppHelper.PyObjCAppHelperRunLoopStopper = Stopper
    synthesiser = cocoa.NSSpeechSynthesizer
    synthesiser.availableVoices = lambda: ["Female", "Male", "Neuter"]
    synthesiser.attributesForVoice_ = lambda name: {
        "VoiceIdentifier": name,
        "VoiceLocaleIdentifier": "en_US",
        "VoiceGender": f"VoiceGender{name}",
    }
    mouth = synthesiser.alloc().initWithVoice_()

    def finish(text, file):
        file.write_text(f"{mouth.setVoice_.call_args[0][0]}: {text}")
        mouth.setDelegate_.call_args[0][0].speechSynthesizer_didFinishSpeaking_(mouth, True)

    mouth.startSpeakingString_toURL_ = lambda *job: run_loop.append(lambda: finish(*job))
    monkeypatch.setattr(
        engine.subprocess,
        "run",
        lambda command, **_: converted.append((Path(command[-2]).read_text(), command[-1])),
    )
    modules = dict.fromkeys(["objc", "AppKit", "Foundation", "PyObjCTools"], cocoa)
    nsss = load("nsss", {**modules, "PyObjCTools.AppHelper": cocoa.AppHelper})
    engine.speak(nsss, "I fold.", "male", 0, file := str(tmp_path / "sound.wav"))
    assert converted == [("Male: I fold.", file)]
