"""A fight that Ana's Bobbi cannot lose, but in which she must defend herself."""

# Viktor nearly always hits and can hardly hurt, so Bobbi is sure both to be asked to block and to win.
BOBBI = {"str": 6, "agl": 15, "con": 15, "unarmed": 10, "initiative": 6}
VIKTOR = {"str": 1, "agl": 15, "con": 10, "unarmed": 9, "initiative": 6}


async def begin_mismatch(table):
    ana = await table.id_of("seats", "Ana")
    await table.arrange(
        {"type": "token.create", "name": "Bobbi", "at": [10, 10], "sheet": BOBBI, "owner": ana},
        {"type": "token.create", "name": "Viktor", "at": [11, 10], "sheet": VIKTOR},
        {"type": "combat.start"},
    )


async def punch_until_bobbi_is_asked(table):
    bobbi, viktor = await table.id_of("tokens", "Bobbi"), await table.id_of("tokens", "Viktor")
    swing = {"type": "ruling.turn", "token": viktor}, {"type": "combat.act", "action": "punch", "target": bobbi}
    for _ in range(60):
        if (await table.arrange(*swing))["prompt"]:
            return
    raise AssertionError("No punch ever landed.")
