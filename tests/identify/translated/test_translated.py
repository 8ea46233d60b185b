import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import acronymist


def pairs(text, language=None):
    found = acronymist.Finder(language=language).find_definitions(text)
    return [(each.short.text, each.long_form) for each in found]


def wanted(marked):
    """Split `Wir nutzen <long> ({SHORT})` into its text and its pair."""
    long, short = marked.split("<")[1].split(">")[0], marked.split("{")[1].split("}")[0]
    return marked.translate(dict.fromkeys(map(ord, "<>{}"))), [(short, long)]


@pytest.mark.parametrize(
    "marked",
    [
        "<sistema de nombres de dominio> ({DNS})",
        "<分布式文件系统>（{DFS}）",
        "Il faut configurer le <réseau privé virtuel> ({VPN}) avant de partir.",
        "O servidor usa uma <lista de controle de acesso> ({ACL}) para cada pasta.",
        "Das meldet die <Weltgesundheitsorganisation> ({WHO}) in ihrem Bericht.",
        "Для этого нужна <инфраструктура открытых ключей> ({PKI}) в сети.",
        "我们使用<支持向量机>（{SVM}）进行分类。",
        "この機能には<仮想プライベートネットワーク>（{VPN}）が必要です。",
        "관리자는 먼저 <가상 사설망>({VPN})을 설정해야 합니다.",
        "Vi använder ett <domännamnssystem> ({DNS}) för att hitta servern.",
        "Siège à l'<Agence fédérale de gestion des situations d'urgence> ({FEMA}) depuis mai.",
    ],
)
def test_a_translated_phrase_before_its_short_form(marked):
    text, pair = wanted(marked)
    assert pairs(text) == pair


@pytest.mark.parametrize(
    "marked",
    [
        "O arquivo fica em um {VHD} (<disco rígido virtual>) no servidor.",
        "이 서버에서는 {DNS}(<도메인 이름 시스템>)를 사용합니다.",
        "{DFS}的全称是<分布式文件系统>，它可以存储数据。",
        "{DNS} steht für <Domänennamensystem>, wie jeder weiß.",
    ],
)
def test_a_translated_phrase_after_its_short_form(marked):
    text, pair = wanted(marked)
    assert pairs(text) == pair


@pytest.mark.parametrize(
    "marked",
    [
        "El sistema de nombres de dominio (<Domain Name System>, {DNS}) traduce los nombres.",
        "Le système de noms de domaine (en anglais <Domain Name System> ou {DNS}) les traduit.",
        "Система доменных имён ({DNS}, от англ. <Domain Name System>) переводит имена.",
        "我们使用卷积神经网络（<Convolutional Neural Network>，简称{CNN}）处理图像。",
    ],
)
def test_the_english_form_in_the_bracket_is_the_long_form(marked):
    text, pair = wanted(marked)
    assert pairs(text) == pair


@pytest.mark.parametrize(
    "marked",
    [
        "El <sistema de nombres de dominio> (en adelante, {DNS}) traduce los nombres.",
        "Le <système de noms de domaine> (ci-après {DNS}, voir RFC, IETF et ICANN) est ancien.",
        "Le <système de noms de domaine>, ci-après {DNS}, traduit les noms.",
        "我们使用<分布式文件系统>（以下简称“{DFS}”）存储数据。",
        "<分布式文件系统>，简称{DFS}，可以存储数据。",
        "<世界保健機関>（以下「{WHO}」という。）は報告書を公表した。",
        '<세계보건기구>(이하 "{WHO}"라 한다)는 보고서를 발표했다.',
        "<北京大学>（简称{北大}）是一所大学。",
    ],
)
def test_a_cue_needs_no_spaces_and_no_spelling(marked):
    text, pair = wanted(marked)
    assert pairs(text) == pair


@pytest.mark.parametrize(
    "text",
    [
        "Сан-Франциско (США)",
        "Иван Петров (МГУ) выступил с докладом на конференции.",
        "Le député Jean Dupont (PS) a voté contre la loi.",
        "Das ist nach der Verordnung (EU) 2016/679 nicht erlaubt.",
        "Guarde el archivo en un formato abierto (por ejemplo, CSV) antes de salir.",
        "O servidor DNS (ou qualquer outro sistema) não responde.",
        "会议很重要，简称如下所示。",
    ],
)
def test_what_only_stands_beside_a_short_form_does_not_define_it(text):
    assert pairs(text) == []


def test_a_hard_wrapped_phrase_is_read_whole():
    text = "Todos los coches usan el sistema de posicionamiento\r\nglobal (GPS) en la ciudad."
    assert pairs(text) == [("GPS", "sistema de posicionamiento global")]


def test_a_translated_pair_explains_the_later_uses():
    text = "Configure la red privada virtual (VPN) en el servidor. La VPN cifra los datos."
    analysis = acronymist.find(text)
    assert analysis.definitions[0].source == "brackets"
    assert 0.5 < analysis.definitions[0].score <= 1
    assert [each.span.text for each in analysis.mentions] == ["VPN", "VPN"]
    assert acronymist.check(text) == []


def test_english_text_never_loads_the_model():
    script = (
        "import sys, acronymist; acronymist.find('We use the domain name system (DNS) here.');"
        "sys.exit('acronymist.identify.translated' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


PIECES = [
    *"()（）[]，,、«»“”\"' \n-.:1",
    "DNS",
    "Ǆİ",
    "A1",
    "简称",
    "全称是",
    "北大",
    "系统",
    "de",
    "l'",
]
PIECES += ["sistema", "ネット", "이하", "망은", "ci-après", "e\u0301", "\U00020000"]
FINDERS = [acronymist.Finder(language=code, min_score=0) for code in ("fr", "zh", "ko", "sv")]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_spans_are_pieces_of_any_text(text):
    for finder in FINDERS:
        for each in finder.find_definitions(f"{text} ({text} DNS) {text}"):
            whole = f"{text} ({text} DNS) {text}"
            assert each.long.text == whole[each.long.start : each.long.end] != ""
            assert each.long.end <= each.short.start or each.short.end <= each.long.start
