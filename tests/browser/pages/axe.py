"""What axe-core has against a screen."""

from axe_playwright_python.async_playwright import Axe


async def faults(viewer, screen):
    """What axe-core finds serious or critical on the page or, if one is open, in the dialog."""
    if not await viewer.page.evaluate("'axe' in window"):
        await viewer.page.evaluate(Axe().axe_script)
    found = await viewer.page.evaluate(
        """async () => (await axe.run([...document.querySelectorAll("dialog[open]")].pop() ?? document, {
            resultTypes: ["violations"],
            rules: { "label-content-name-mismatch": { enabled: true }, "target-size": { enabled: true } },
        })).violations"""
    )
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    return [
        f"{screen}: {each['id']}: {node['html'][:160]}: {node['failureSummary']}"
        for each in serious
        for node in each["nodes"]
    ]
