"""Writing text into Bash scripts."""

def quoted(text):
    return "'%s'" % text.replace("'", "'\\''")

def words(texts):
    return " ".join([quoted(text) for text in texts])
