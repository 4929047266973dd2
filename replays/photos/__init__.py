"""The pictures behind `Photo` rows: decoding them, storing them and putting them in order."""
