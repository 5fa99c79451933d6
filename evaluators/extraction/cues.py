"""The Chinese and English wording around a mention that shows what is meant by it.

Patterns are written for `markup.plain` text. Each either sees at most `REACH` characters beside a
mention or has only bounded repeats, which keeps the reader linear.
"""

import re

REACH = 48


def cue(*alternatives: str) -> re.Pattern[str]:
    # ASCII mode, so that \b also falls between a Latin word and Chinese.
    return re.compile("|".join(alternatives), re.IGNORECASE | re.ASCII)


FILLER = " \n:()[]【】“”\"'「」《》=>#-—"
_MARK = f"[{re.escape(FILLER)}]"
HAN = r"[\u4e00-\u9fff]"
_STOP = rf"(?![a-z0-9]| [a-z]|{HAN})"
_OR = r"(?:或者?|还是|抑或|要么|就是)[是选]?|/|\bor\b(?: maybe| perhaps| possibly)?"
_RANGE = r" ?[-–—到至] ?"
_ASIDE = r" ?\((?![^()]{0,40}(?:[对错误正不]|correct|right|wrong|true|false|\bno))[^()\n]{1,40}\)"
_SUMMARY = (
    r"综上|综合(?:以上|来)|总之|总体|整体[上来而]|总的来|\b(?:overall|in conclusion|in summary)\b"
)
SO = rf"因此|所以|因而|可见|故(?![事意乡障])|最终|\b(?:therefore|thus|hence|so)\b|{_SUMMARY}"
_NO_WAIT = r"(?<![^\n。,!.])(?:[哦啊噢]?不对?|等等|等一下)[,!]"
_THING = r"(?:选项|一?项|说法|表述|描述|叙述|观点|判断|理解|解释|结论|选择)"
_RIGHT = (
    rf"正确|对(?=的|{_STOP})|符合(?:题|要求|事实|史实|{_STOP})|[最更]?(?:合适|恰当|准确|贴切)"
    r"|当选|入选|[应可]选"
)
_WRONG = (
    rf"错误|错(?=的|{_STOP})|有误|[可应被]?以?排除"
    r"|(?:不是?|并非)(?:太|完全)?(?:正确|对|符|准确|恰当|合适|成立|答案|[当应能]?选)"
)

# Between two mentions.
JOINER = cue(
    r"(?! ?\(\Z)(?:选?项)?[ )\]”\"'》]{0,3}"
    rf"[,;、&+]? ?(?:和|与|以?及|还有|\band\b|as well as|\(?(?:{_OR}))?"
    r" ?(?:选项|option )?[ (\[“\"'《]{0,3}",
    rf"{_ASIDE}(?:[、和与]|以?及|,? and |,? ?(?:{_OR}) ?)",
    _RANGE,
)
# `A-C` may be two options or three.
OR = cue(_OR, rf"\A{_RANGE}\Z")
NEXT_LINE = cue(r"[.。,;]?[ \n•-]{0,4}")
NEGATES_NEXT = cue(r" ?[而并]?(?:不[是像选]?|非|not) ?")
ENDS_LIST = cue(r"解析|(?:解释|理由|原因|分析)(?:如下)?:|其[他余它]选项|explanation|:\n|\f")
PARAGRAPH_END = cue(r"\n\n(?![这该此]|this\b)")
SENTENCE_END = cue(r"[\n。!?]|\. ")

# In the clause before a mention, once OPTION_WORD and FILLER are dropped from its end.
OPTION_WORD = cue(
    rf"(?:(?<!正确)(?<!的)选项|(?<!correct )(?<!best )\b(?:option|choice)s?){_MARK}*+\Z"
)
CLAUSE_BREAK = cue(rf"[\n。!?;,]|\. |而(?=是)|但是?|不过|(?<!anything )\bbut\b|\band(?= is)|{SO}")
DECLARES = cue(
    r"(?:答案(?:选项)?|回答|(?<![^ \[【])(?:答|结论\Z)|标签|正确的?选项|选项(?=[是为应])"
    rf"|(?:正确|符合题意|符合要求|最(?:佳|合适|恰当|准确|贴切))的?{_THING}?(?=[是为有应]))"
    rf"(?:应[该当]?|可能|就|只|也|仍然?|是|为|有|包括|如下|选择?|{_MARK})*+\Z",
    r"(?<![挑筛评候当人可])选择?(?:的?是|为)?\Z",
    r"\b(?:ans|answers?|label|(?:correct|right|best|my|final) (?:option|choice|one|statement)s?)"
    r"(?: to (?:this|the) question| here)?"
    rf"(?: (?:is|are|(?:would|should|must|will) be|[a-z]+ly|therefore|the letter)|{_MARK})*+\Z",
    r"\b(?:choose|pick|select|go with)\Z",
)
HEADS = cue(r"(?:答案|回答|答|answers?)\Z")
CHOOSES = cue(r"选择?\Z")
NAMES = cue(
    r"(?:[是即]|(?<![因作行])为|[出来]自于?|属于|只有|只剩下?|对应|更(?:像|符合|接近)|[倾偏]向于?|作者|态度|倾向)\Z",
    r"\b(?:is|are|be|it's|think|say|guess|by|as|leaves|sentiment|author)\Z",
)
CLEFT = cue(
    rf"的{HAN}{{0,4}}(?<!不)(?<!不可能)(?<!不会)[是为]\Z",
    r"\b(?:that|which) (?:is|does) not .* is\Z",
)
NEGATION = cue(
    r"不(?!过|仅|但|难|错|愧|少|同的|得不|如说|掩饰)(?<!不得不)|非(?!常)|没(?!错)|无(?!疑|论)|未(?!来)",
    r"难以|很难|排除|除了|缺[乏少]|[少鲜]有|否[认定]|误(?:选|以为|认为)|错误的?(?:答案|选项)",
    r"\b_?(?:not|no(?! doubt)|non|never|neither|nor|cannot|hardly|unlike|unlikely|except)_?\b",
    r"n['’]t\b",
    r"\b(?:rather than|instead of|far from|less than|anything but)\b",
    r"\b(?:i doubt|rule out|eliminate|exclude)\b",
    r"\b(?:wrong|incorrect) (?:answer|option|choice)",
)
# A 不 in a title or a topic (对不良现象持…) negates nothing after it.
TOPIC = cue(
    r"《[^《》]*+》",
    rf"对[^对]*的(?:(?![不未没无难非]){HAN}){{1,4}}(?=[持抱]|给予)",
    r"对于?(?:[这那][部篇种些类])?不(?![对持抱是太很会再能])",
)
DOUBTS = cue(r"不(?:认为|觉得|确定|知道|能确定)|无法|难以|很难")
SUPPOSES = cue(
    r"如果|假如|假设|若(?!干)|例如|比如|示例|是否|是不是|\b(?:if|whether|suppose|example)\b"
)
CONDITION = cue(r"如果|假如|若(?!干)|\bif\b")
# What others think, or what the writer used to.
REPORTS = cue(
    r"(?:有的?|有些|很多|许多|不少|部分)(?:人|同学|考生|学生)|(?:起初|一开始|最初|原本)我?[以认觉想选]",
    r"[上前]一道?题",
    r"\b(?:many|some)(?: people| students)? (?:would |might |may )?(?:pick|choose|think|say)\b",
    r"\b(?:common mistake|tempt(?:ing|ed) to|previous question|at first|initially)\b",
)
CONCEDES = cue(r"虽然?|尽管|看似|表面上|乍一?看|与其|比起|模仿|\b(?:although|despite)\b")
ALTERNATIVE = cue(
    r"也(?:有?可能|可以|许|[应要]选)|或许|或者|还[应要需]选|其次选",
    r"\b(?:or|maybe|also be|alternatively)\b",
)
INTRODUCES = cue(rf"(?:{SO}|\bbut|{_NO_WAIT})(?:所述)?[ ,:(]{{0,2}}\Z")
# A field or a speaker's name, as in `输出:C` or `"result": "C"`.
HEADING = re.compile(r"""\W{0,4}\w{2,12}["']?[:\n][ \n"']{0,4}""")
BEFORE_LOWER_CASE = cue(rf"(?:答案[是为]?|选[项择]?|answers?(?: is| are)?|option){_MARK}*+\Z")

# After a mention, once SUFFIX is skipped.
SUFFIX = cue(r"[ )\]】”\"'」》]{0,3}(?:[两三四]?个?(选?项))?")
_LINK = rf"(?:[的中]{{0,2}}{_THING})?[ :.(]{{0,2}}(?:[都均也则才是为最]|显然|完全|明显|应该){{0,3}}"
_LINK_EN = r"[ :.(-]{0,3}(?:(?:is|are|was|seems|would be|the|both|all|also|most|[a-z]+ly) ){0,4}"
APPROVED = cue(
    rf"{_LINK}(?:{_RIGHT})",
    r"才?[是为](?:本题的?)?(?:正确|最佳)?的?答案",
    rf"{_LINK_EN}(?:correct|right|true(?! of| for)|best|better|accurate|appropriate)\b",
    rf"{_LINK_EN}(?:my )?answer(?= *(?:[.,;]|\Z))",
)
REFUSED = cue(
    rf"{_LINK}(?:{_WRONG})",
    rf"{_LINK_EN}(?:incorrect|wrong|false|not|unlikely|ruled out|eliminated)\b",
    r"(?:is|are|does|do|can) ?(?:n['’]t|not|['’]t)",
)
# Only a verdict, where `REFUSED` takes any denial.
CALLED_WRONG = cue(
    rf"{_LINK}(?:{_WRONG})",
    rf"{_LINK_EN}(?:incorrect|wrong|false|not (?:correct|right|the answer))\b",
)
DENIED = cue(
    rf"(?:的{HAN}{{1,4}})?[都均也则并写]{{0,2}}(?:不(?!过|仅|但|错|愧)|无关|非(?!常)|[较很]低)"
)
DENIED_LATER = cue(rf"{HAN}{{0,6}}(?:不[高足同多强符像]|从[未不]|相去|相反|反面)")
ALSO = cue(r"也(?:有?可能|可以|对|行|是?正确|说得通)|(?:is|could|may|might) also\b")
ASKS = cue(
    r"[吗呢]?\?|吗|之?中(?:选|的?一|的?哪|进行)|之一|之间|与否|的(?:话|同学|考生|学生)|则[需会]",
    r"的可能性?(?:不大|[很较极][小低])",
)
RUNS_ON = re.compile(r"(?![的吧了啊呀](?:\W|\Z)|because\b|since\b)\w")
LABEL_MARK = cue(r"[)\]]?[.:)\]] ?[^\n]")
LINE_LABEL_MARK = cue(r"(?! (?:is|was|seems|looks|would|might)\b)[,、 ] ?[^\n]")
LINE_START = cue(r"(?:\A|\n)[ \d.•#>(\[\]-]*+\Z")
LAST_LINE_START = cue(r"\n[ (\[【“\"'>→#]{0,4}(?:选项|option )?\Z")
LAST_LINE_END = cue(r"(?:选?项)?[ )\]】”\"'.。!]{0,3}\s*+(?:\f|\Z)")
OPTION_LABEL = re.compile(r"(?<![A-Za-z\d])([A-Z])[.:、,)] ?[^\n]")
LINE_END = cue(r"[.。;]? ?(?:\n|\Z)|。")

# Anywhere.
CONCLUDES = cue(SO)
SUMMARY = cue(_SUMMARY)
CORRECTS = cue(
    rf"{_NO_WAIT}|[更订]正|抱歉|我[看算想搞弄说]错了|(?:仔细|转念)一?想",
    r"\b(?:wait|actually|correction|edit(?=:)|sorry|oops|hmm,? no)\b",
    r"\bon (?:reflection|second thought)",
)
NO_ANSWER = cue(
    rf"答案[是为]?{_MARK}{{0,4}}(?:无|没有|不确定|不存在)",
    rf"\banswer(?: is)?{_MARK}{{1,4}}(?:none|unknown|unclear)\b",
)
VERDICT = cue(
    rf"(?:(?<!{HAN})|(?<=[是故])|(?<=选项|说法|表述|所以|因此)|(?<=[该此本]项))"
    rf"(?:(?P<wrong>{_WRONG}|\b(?:incorrect|wrong|false|not (?:correct|true)))"
    rf"|{_RIGHT}|\b(?:correct|true))"
    rf"(?:的|合?题?意|合?题目要求|合?[事史]实|答案)?{_STOP}(?!\?)"
)
