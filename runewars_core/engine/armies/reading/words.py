"""The words of a list that are not card names, in English and Spanish, without accents."""

NUMBERS = {
    word: number
    for number, words in enumerate(
        (
            *("one single solo lone un uno una", "two dos", "three tres", "four cuatro"),
            *("five cinco", "six seis", "seven siete", "eight ocho", "nine nueve", "ten diez"),
            *("eleven", "twelve doce"),
        ),
        1,
    )
    for word in words.split()
}

# Each kind of word, then what it means, then its spellings.
VOCABULARY = {
    "faction": {
        "daqan": "daqan, daqan lords, lords of daqan, daquan, humans, senores de daqan, humanos",
        "waiqar": "waiqar, waiqar the undying, waiquar, waqar, undead, waiqar el inmortal, "
        "no muertos",
        "latari": "latari, latari elves, elves, elf, elfos, elfos latari",
        "uthuk": "uthuk, uthuk yllan, uthuk ylan, demons",
    },
    "type": {
        "infantry": "infantry, inf, infanteria",
        "cavalry": "cavalry, caballeria",
        "siege": "siege, asedio",
    },
    "label": {
        "figure": "champion, heavy, campeon, figure upgrade, upgrade version, embedded",
        "other": "artifact, artefact, unique, equipment, heraldry, music, musician, training, "
        "artefacto, equipo, heraldica, musica, entrenamiento, hero, heroes, characters, "
        "ally, allies, allied, aliados, terrain, terreno, troops",
        "faction": "faction, faccion",
    },
    "with": {
        "": "with, w, con, wielding, carrying, equipped, led by, including, upgrades, mejoras"
    },
    "and": {"": "and, plus, then, also, y, e, mas"},
    "of": {"": "of, de"},
    "on": {"": "on"},
    "total": {"": "total, sum, suma"},
    "unit_total": {
        "": "total unit, unit total, unit cost, subtotal, sub total, total de la unidad, "
        "total unidad, total unit cost, unit total cost"
    },
    "limit": {"": "limit, limite, max, maximum"},
    "spare": {"": "remaining, left, bid, spare, unspent"},
    "filler": {
        "": "a, an, the, i, im, ill, am, my, is, are, was, it, its, this, that, here, heres, "
        "bringing, bring, brought, taking, take, took, running, run, ran, playing, using, have, "
        "has, had, will, be, each, both, all, in, at, for, as, to, his, her, their, another, "
        "more, finally, unit, block, formation, size, tray, cost, points, pts, pt, army, list, "
        "name, qty, count, card, no, none, naked, without, bare, runewars, "
        "grand, standard, rank, width, "
        "el, la, los, las, mi, llevo, lista, ejercito, unidad, unidades, coste, puntos, sin, "
        "cada, cada una, cada uno, para, en, created with battlescribe"
    },
}

#: Part of a hero's name, and of any home-made hero's too.
TITLES = {"lord", "baron", "prince", "principe"}
