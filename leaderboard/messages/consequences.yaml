unconfirmed:
  en: "Nothing was done, because its consequences are not those that you confirmed. Their code is now {code}."
  zh: "未执行任何操作：其后果与你确认的不同。现在的确认码是 {code}。"
