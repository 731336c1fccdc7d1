"""The names that phoneme files give to sounds and mouth shapes, as IPA. An empty symbol is silence."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ecakit_align._arpabet import from_arpabet

# The symbol and whether it is stressed, or None for a label that the alphabet lacks.
Alphabet = Callable[[str], tuple[str, bool] | None]


@dataclass(frozen=True, slots=True)
class Row:
    """A label as a file has it. Times are in seconds."""

    label: str
    start: float
    end: float
    line: int


def _table(pairs: str) -> dict[str, str]:
    words = pairs.split()
    return dict(zip(words[::2], words[1::2], strict=True))


_SILENCE = re.compile(r"|_+|#|h#|\.\w+|sil\w*|sp|spn|pau|epi|brth|noise|<.*>|\[.*]|\+.*\+|\*|\.+|\?{2,}", re.IGNORECASE)
_WORLDBET = _table("""
    i: i   I ɪ    E ɛ    @ æ    A ɑ    ^ ʌ    > ɔ    U ʊ    u u    & ə    &0 ə   Ix ɨ   ux ʉ   3r ɝ   &r ɚ
    ei eɪ  aI aɪ  >i ɔɪ  aU aʊ  oU oʊ  iU ju  ph p   th t   kh k   p p    t t    k k    b b    d d    g ɡ
    pc p   tc t   kc k   bc b   dc d   gc ɡ   tSc tʃ dZc dʒ tS tʃ  dZ dʒ  m m    n n    N ŋ    m= m   n= n
    N= ŋ   l= l   f f    v v    T θ    D ð    s s    z z    S ʃ    Z ʒ    h h    l l    9r ɹ   j j    w w
    d( ɾ   th( ɾ  t( ɾ   n( n   ? ʔ
""")
_SAMPA = str.maketrans(
    _table("""
        A ɑ  { æ  6 ɐ  Q ɒ  E ɛ  @ ə  3 ɜ  I ɪ  O ɔ  2 ø  9 œ  & ɶ  U ʊ  } ʉ  V ʌ  Y ʏ  1 ɨ  7 ɤ  8 ɵ  M ɯ
        B β  C ç  D ð  G ɣ  L ʎ  J ɲ  N ŋ  R ʁ  S ʃ  T θ  H ɥ  Z ʒ  ? ʔ  X χ  F ɱ  K ɬ  W ʍ  4 ɾ  5 ɫ  g ɡ
        : ː  ~ \u0303
    """)
)
# Rhubarb's shapes: closed, teeth together, half open, wide open, rounded, puckered, lip on teeth, tongue up, rest.
_SHAPES = _table("A m  B s  C ɛ  D ɑ  E ɔ  F u  G f  H l") | {"X": ""}
# SmartBody's older and newer sets, where they are not ARPAbet or mean something else by it.
_VISEMES = _table("""
    bmp m  pbm m  kg k  fv f  ee i  oo u  oh oʊ  j dʒ  h h  ih ɪ  ah ɑ  aa æ  ow oʊ  shch ʃ  tth θ
    open ɑ  wide i  troof t  tback k  tteeth θ
""")
_IPA = re.compile(r"[a-zæçðøħŋœãõẽĩũäβθχᵻᵿⁿ\u0250-\u036f]+")


def is_silence(label: str) -> bool:
    return _SILENCE.fullmatch(label) is not None


def arpabet(label: str) -> tuple[str, bool] | None:
    # TIMIT names a stop's closure apart from its burst.
    symbol, stressed = from_arpabet(re.sub(r"(?i)^([bdgptk])cl$|^(ax)-h$", r"\1\2", label))
    return (symbol, stressed) if symbol else None


def ipa(label: str) -> tuple[str, bool] | None:
    symbol = re.sub("[ˈˌ'.‿\u035c\u0361˥-˩0-9]", "", unicodedata.normalize("NFD", label))
    symbol = symbol.replace("c\u0327", "ç").replace("g", "ɡ").replace(":", "ː")
    return (symbol, "ˈ" in label or "'" in label) if _IPA.fullmatch(symbol) else None


def sampa(label: str) -> tuple[str, bool] | None:
    bare = re.sub(r"""_.*|["%'=`\\]""", "", label.replace("r=", "ɚ").replace("r\\", "ɹ")).translate(_SAMPA)
    return (bare, label[0] in "\"'") if _IPA.fullmatch(bare) else None


def worldbet(label: str) -> tuple[str, bool] | None:
    # What follows an underscore is a diacritic.
    symbol = _WORLDBET.get(label.partition("_")[0])
    return (symbol, False) if symbol else None


def shape(label: str) -> tuple[str, bool] | None:
    return (_SHAPES[label.upper()], False) if label.upper() in _SHAPES else None


def viseme(label: str) -> tuple[str, bool] | None:
    return (_VISEMES[label.lower()], False) if label.lower() in _VISEMES else arpabet(label)


def likeliest(alphabets: Sequence[Alphabet], rows: Sequence[Row]) -> Alphabet:
    """The first of those that know the most labels. One label alone, such as "y", can be in any."""
    labels = {row.label for row in rows if not is_silence(row.label)}
    return max(alphabets, key=lambda alphabet: sum(alphabet(label) is not None for label in labels))
