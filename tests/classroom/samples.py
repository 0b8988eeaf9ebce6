"""Made-up students and their files."""

import io
import itertools
import warnings
import zipfile

EXERCISE = """
title: Het dubbele
groups:
  - name: Positief
    points: 1
    cases:
      - {name: Vier, run: dubbel(4), returns: 8}
  - name: Negatief
    points: 2
    cases:
      - {name: Min drie, run: dubbel(-3), returns: -6}
      - {hidden: true, run: dubbel(-98765), returns: -197530}
"""
DOUBLE = {
    3: "def dubbel(x):\n    return 2 * x\n",
    1: "def dubbel(x):\n    return abs(2 * x)\n",
    0: "def dubbel(x):\n    return x\n",
}
SQUARE = "def kwadraat(x):\n    return x ** 2\n"

FIRST = ["An", "Zoë", "Jean-Pierre", "Çağla", "Søren", "Łukasz", "李 明", "René", "Mary Jane"]
FIRST += ["D'Arcy", "Noël", "Fé", "J. P.", "Nguyễn", "Αλέξης", "Bo", "Ine", "Mo", "Jo & Co", "Él"]
LAST = ["Peeters", "Van den Berg", "d'Hondt", "'t Hart", "De Smet - Claes", "Öztürk", "Müller"]
LAST += ["O'Brien", "El Amrani", "Lefèvre", "Vos (jr.)", "Ngô", "#Maes", "100% Wit", "IJzer"]
NAMES = [f"{first} {last}" for first, last in itertools.product(FIRST, LAST)]


class RawName(zipfile.ZipInfo):
    """A name in these bytes and without the UTF-8 flag, as Windows and macOS write them."""

    def __init__(self, raw):
        super().__init__(raw.decode("cp437"))
        self.raw = raw

    def _encodeFilenameFlags(self):
        return self.raw, self.flag_bits & ~0x800  # which Python 3.15 has set by now


def zipped(files):
    """From a dictionary, or from pairs. A name is text, bytes or a ZipInfo."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive, warnings.catch_warnings(action="ignore"):
        for name, content in files.items() if isinstance(files, dict) else files:
            entry = RawName(name) if isinstance(name, bytes) else name
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def write_zip(path, files):
    path.write_bytes(zipped(files))
    return path


def link(name):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = 0o120777 << 16
    return entry


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


ORIGINAL = """\
def dubbel(x):
    totaal = 0
    for stap in range(abs(x)):
        if x > 0:
            totaal += 2
        else:
            totaal -= 2
    assert totaal % 2 == 0 and isinstance(totaal, int)
    return totaal
"""
COPY = """

def dubbel(getal):
    # helemaal zelf bedacht <script>
    som=0
    for i in range(abs(getal)):
        if getal>0:
            som+=2

        else:
            som-=2
    assert som%2==0 and isinstance(som,int)
    return som
"""
OTHER = """\
def dubbel(x):
    delen = [x for _ in "ab"]
    while len(delen) > 1:
        delen.append(delen.pop() + delen.pop())
    try:
        return delen[0]
    except IndexError:
        raise ValueError(delen) from None
"""
STARTER = """\
class Invoer:
    def lees(self, pad):
        with open(pad) as bestand:
            return [int(regel) for regel in bestand if regel.strip()]

    def schrijf(self, pad, getallen):
        with open(pad) as bestand:
            return [print(getal, file=bestand) for getal in sorted(getallen)]
"""
