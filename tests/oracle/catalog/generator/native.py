"""The few calls into librdkafka that the generator needs. No client is ever created."""

import ctypes
import tempfile
from ctypes import c_char_p, c_size_t, c_void_p
from pathlib import Path

UNKNOWN, OK = -2, 0
BUFFER_SIZE = 512


class Librdkafka:
    def __init__(self, path: Path) -> None:
        self.library = ctypes.CDLL(str(path))
        self.library.rd_kafka_version_str.restype = c_char_p
        self.library.rd_kafka_conf_new.restype = c_void_p

    def version(self) -> str:
        return str(self.library.rd_kafka_version_str().decode())

    def properties(self) -> str:
        """The Markdown tables of every documented key."""
        libc = ctypes.CDLL(None)
        libc.fopen.restype = c_void_p
        with tempfile.NamedTemporaryFile("r", encoding="utf-8") as file:
            stream = c_void_p(libc.fopen(file.name.encode(), b"w"))
            self.library.rd_kafka_conf_properties_show(stream)
            libc.fclose(stream)
            return file.read()

    def set(self, name: str, text: str) -> tuple[int, str]:
        """The status of setting a key on a fresh configuration, with the value read back or else the error."""
        conf = c_void_p(self.library.rd_kafka_conf_new())
        reply, size = ctypes.create_string_buffer(BUFFER_SIZE), c_size_t(BUFFER_SIZE)
        status = self.library.rd_kafka_conf_set(conf, name.encode(), text.encode(), reply, size)
        if status == OK:
            self.library.rd_kafka_conf_get(conf, name.encode(), reply, ctypes.byref(size))
        self.library.rd_kafka_conf_destroy(conf)
        return status, reply.value.decode(errors="replace")
