open-string:
  en: a text is not closed. Add its quotation mark, or check that the file is not cut off.
  zh: 字符串没有闭合。请补上引号，或检查文件是否被截断。
backslash:
  en: a backslash must be written twice, as in "\\sqrt". json.dumps does that for you.
  zh: 反斜杠必须写两次，例如 "\\sqrt"。json.dumps 会自动处理。
comma:
  en: a comma or a closing bracket is missing, or a quotation mark inside a text is not written \".
  zh: 缺少逗号或右括号，或者字符串内部的引号没有写成 \"。
colon:
  en: a colon must follow the field's name.
  zh: 字段名后面必须有冒号。
name:
  en: a field's name in quotation marks must stand here. Add the marks, or remove the comma before it.
  zh: 此处应是带引号的字段名。请加上引号，或删去前面多余的逗号。
value:
  en: a value must stand here. Put quotation marks around a text, and remove whatever is not a record.
  zh: 此处应是一个值。文本请加上引号，不属于记录的内容请删去。
unclosed:
  en: this row is not finished. Add its closing bracket, or a comma if it is in an array.
  zh: 这一行没有写完。请补上右括号；如果在数组中，请补上逗号。
cut-off:
  en: the file ends too early. Check that your script finished and closed it.
  zh: 文件提前结束。请确认脚本已写完并关闭了文件。
full-width:
  en: this is Chinese punctuation. Outside a text, JSON needs the ASCII , and " and the like.
  zh: 这里是中文标点。在字符串之外，JSON 必须使用英文标点。
form-array:
  en: one JSON array
  zh: JSON 数组
form-indented:
  en: indented JSON objects
  zh: 带缩进的 JSON 对象
form-wrapped:
  en: a JSON object that holds a list of records
  zh: 包含记录列表的 JSON 对象
form-mapping:
  en: a JSON object from id to answer
  zh: 从 id 到答案的 JSON 对象
form-columns:
  en: a JSON object of columns
  zh: 按列组织的 JSON 对象
form-index:
  en: a JSON object of columns, with the id as their index
  zh: 按列组织、以 id 为索引的 JSON 对象
form-tasks:
  en: a JSON object that holds each task's answers under its name
  zh: 按任务名存放各任务答案的 JSON 对象
form-pairs:
  en: a JSON array of pairs, each an id and its answer
  zh: 由 id 与答案成对组成的 JSON 数组
form-lines:
  en: one JSON object a line
  zh: 每行一个 JSON 对象
form-plain:
  en: plain text with one row a line
  zh: 每行一条的纯文本
form-python:
  en: Python's str(dict)
  zh: Python 的 str(dict)
form-csv:
  en: a CSV table
  zh: CSV 表格
form-xlsx:
  en: an xlsx spreadsheet
  zh: xlsx 表格
yaml-fence:
  en: this is a Markdown fence. Remove the lines that start with ```.
  zh: 这是 Markdown 的代码块标记。请删去以 ``` 开头的行。
yaml-tab:
  en: this is a tab. Indent with spaces.
  zh: 这里是制表符（Tab）。请用空格缩进。
yaml-wide-space:
  en: this is a full-width or non-breaking space. Use ordinary spaces.
  zh: 这里是全角空格或不换行空格。请使用半角空格。
yaml-wide-colon:
  en: "this is a full-width colon (：). Write an ASCII colon and a space, as in `preset: power-qa`."
  zh: "这里是全角冒号（：）。请写英文冒号加一个空格，例如 `preset: power-qa`。"
yaml-no-space:
  en: "a space must follow the colon, as in `preset: power-qa`."
  zh: "冒号后面必须有空格，例如 `preset: power-qa`。"
yaml-quote:
  en: put quotation marks around a value that holds a colon and a space, or starts with a symbol.
  zh: 值中含有冒号加空格，或以符号开头时，请给它加上引号。
yaml-backslash:
  en: inside double quotation marks a backslash is an escape. Use single ones, or write paths with /.
  zh: 双引号内的反斜杠表示转义。请改用单引号，或在路径中使用 /。
yaml-no-names:
  en: "each setting is a name, a colon and a value, as in `preset: power-qa`."
  zh: "每个配置项由名称、冒号和值组成，例如 `preset: power-qa`。"
yaml-other:
  en: check the indentation, brackets and quotation marks ({reason}).
  zh: 请检查缩进、括号和引号（{reason}）。
