"""The lab for programs: a JSON object a line, on standard input and output. Requests run concurrently."""

import json
import sys
import threading

from .commands import Commands
from .system import Json, LabError

_writing = threading.Lock()


def serve(commands: Commands) -> None:
    """Answers requests until the input ends."""
    for line in sys.stdin:
        threading.Thread(target=_answer, args=(commands, line), daemon=True).start()


def _answer(commands: Commands, line: str) -> None:
    reply: Json = {}
    try:
        request = json.loads(line)
        reply["id"] = request.pop("id", None)
        name = request.pop("do", "")
        if name.startswith("_") or not hasattr(commands, name):
            raise LabError(f"there is no command '{name}'")
        reply["result"] = getattr(commands, name)(**request)
    except Exception as error:  # The caller waits for an answer, whatever went wrong.
        reply["error"] = str(error) if isinstance(error, LabError) else repr(error)
    with _writing:
        print(json.dumps(reply), flush=True)
