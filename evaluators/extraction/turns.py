"""The marks that chat templates put between turns, with their special tokens or without."""

import re


def _token(names: str) -> str:
    return rf"<[|｜](?:{names})[|｜]>"


def _header(role: str) -> str:
    """How the templates that spell out a role open its turn."""
    return (
        rf"<\|(?:im_start|start|begin|start_header_id|header_start|start_of_role|im_{role})\|>"
        rf"{role}(?:<\|(?:end_header_id|header_end|end_of_role|im_sep|im_middle)\|>)?"
        rf"|<(?:start_of_turn|\|turn|seed:bos)>{role}|<[|｜]{role}[|｜]>:?|\[\|{role}\|\]"
    )


END_OF_TURN = re.compile(
    r"</s>|<(?:seed:)?eos>|<end_of_turn>|<turn\|>|\[\|endofturn\|\]|\[e~\[|"
    + _token(
        "endoftext|end_of_text|im_end|eot_id|eom_id|eot|eos|EOT|end|return|user|observation"
        "|end▁of▁sentence|end_of_sentence|end_of_turn|END_OF_TURN_TOKEN|role_end"
    )
)
# Padding and the like, which ends nothing.
STRAY_TOKEN = re.compile(r"<(?:s|bos|pad|eo[aehm])>|\[PAD\]|<[|｜][\w▁]{1,30}[|｜]>")

_ASSISTANT = "(?:assistant|model|bot)"
_USER = "(?:system|user|human|developer)"
# Decoding without special tokens leaves the bare role, and Llama's follows the question directly.
ASSISTANT_TURN = re.compile(
    rf"{_header(_ASSISTANT)}|\[/INST\]|<\|CHATBOT_TOKEN\|>|<reserved_107>|<AI>"
    r"|^(?:### ?)?(?:assistant|助手) ?[:：]|^### ?response ?:|(?-i:\bASSISTANT:| Assistant:)"
    r"|^(?:assistant|model)\r?$|(?-i:(?<! )assistant(?=\n\n|analysis|final))",
    re.IGNORECASE | re.MULTILINE,
)
USER_TURN = re.compile(
    rf"{_header(_USER)}|\[INST\]|<\|USER_TOKEN\|>|<reserved_106>|<用户>"
    r"|^(?:### ?)?(?:user|human) ?[:：]|^### ?instruction ?:|^(?:system|user)\r?$|^\[Round \d+\]",
    re.IGNORECASE | re.MULTILINE,
)
