no-such-address:
  en: There is nothing at this address.
  zh: 此地址不存在。
bad-root-path:
  en: "“{path}” cannot be the site's path. Write it like /contest, without the host's name."
  zh: “{path}”不能用作站点路径。请写成 /contest 的形式，不要带主机名。
root-path-help:
  en: The path under which a reverse proxy shows the site, such as /contest.
  zh: 站点在反向代理下的路径，例如 /contest。
