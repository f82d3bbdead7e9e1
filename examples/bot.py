"""Streams standard input to a DingTalk webhook, through one long-running `chatmd serve`.

Usage: CHATMD_WEBHOOK=URL python3 bot.py < reply.chat.md
"""

import json
import os
import shutil
import subprocess
import sys
import urllib.request

chatmd = subprocess.Popen(
    [shutil.which("chatmd") or "chatmd", "serve", "--target", "dingtalk"],
    stdin=subprocess.PIPE,
    stdout=subprocess.PIPE,
    encoding="utf-8",
)


def ask(**request):
    print(json.dumps(request), file=chatmd.stdin, flush=True)
    answer = json.loads(chatmd.stdout.readline())
    if "error" in answer:
        raise RuntimeError(answer["error"])
    return answer


def post(messages):
    for message in messages:
        # Sizes are measured on compact JSON that leaves Chinese unescaped.
        body = json.dumps(message["payload"], ensure_ascii=False, separators=(",", ":")).encode()
        request = urllib.request.Request(os.environ["CHATMD_WEBHOOK"], body, {"Content-Type": "application/json"})
        with urllib.request.urlopen(request) as response:
            answer = json.load(response)
        if int(answer["errcode"]) != 0:
            raise RuntimeError(answer["errmsg"])


sys.stdin.reconfigure(encoding="utf-8-sig")
for token in sys.stdin:  # Or the tokens of a model.
    post(ask(id="reply", method="push", text=token, options={"tags": "off"})["messages"])
post(ask(id="reply", method="end")["messages"])
chatmd.communicate()
