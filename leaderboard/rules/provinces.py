"""One stored spelling for each province, and finding it by either of its names."""

import re
from collections.abc import Iterable

from leaderboard.rules.names import name_key, tidy_name

# The provincial-level divisions and "overseas", with their names in English.
PROVINCES = {
    "北京": "Beijing", "天津": "Tianjin", "河北": "Hebei", "山西": "Shanxi",
    "内蒙古": "Inner Mongolia", "辽宁": "Liaoning", "吉林": "Jilin", "黑龙江": "Heilongjiang",
    "上海": "Shanghai", "江苏": "Jiangsu", "浙江": "Zhejiang", "安徽": "Anhui", "福建": "Fujian",
    "江西": "Jiangxi", "山东": "Shandong", "河南": "Henan", "湖北": "Hubei", "湖南": "Hunan",
    "广东": "Guangdong", "广西": "Guangxi", "海南": "Hainan", "重庆": "Chongqing",
    "四川": "Sichuan", "贵州": "Guizhou", "云南": "Yunnan", "西藏": "Xizang", "陕西": "Shaanxi",
    "甘肃": "Gansu", "青海": "Qinghai", "宁夏": "Ningxia", "新疆": "Xinjiang",
    "香港": "Hong Kong", "澳门": "Macao", "台湾": "Taiwan", "海外": "Overseas",
}  # fmt: skip

_OTHER_SPELLINGS = {"内蒙": "内蒙古", "neimenggu": "内蒙古", "tibet": "西藏", "macau": "澳门"}
_BY_KEY = {name_key(n): zh for zh, en in PROVINCES.items() for n in (zh, en)} | _OTHER_SPELLINGS
_TRIMMINGS = re.compile(
    r"^中国|(省|市|(壮族|回族|维吾尔族?)?自治区|特别行政区|province|autonomousregion|city|sar)$"
)


def province_named(written: str) -> str:
    """云南省 and Yunnan are 云南. A place outside the list stands as it is written."""
    key = name_key(written)
    return _BY_KEY.get(key) or _BY_KEY.get(_TRIMMINGS.sub("", key)) or tidy_name(written)


def provinces_found(search: str, among: Iterable[str | None]) -> set[str]:
    """Those of the stored provinces that a search names, whole or in part, in either language."""
    key, named = name_key(search), province_named(search)
    return {
        province
        for province in set(among)
        if province and key
        if province == named or any(key in name_key(n) for n in (province, in_english(province)))
    }


def in_english(province: str) -> str:
    return PROVINCES.get(province, province)
