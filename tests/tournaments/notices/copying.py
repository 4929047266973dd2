import html
import re


def copied(client, path):
    texts = re.findall(r'data-copy="([^"]*)">Copy for chat', client.get(path).text)
    return [html.unescape(text) for text in texts]
