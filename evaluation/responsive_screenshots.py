"""Takes the demo's screenshots again: python -m evaluation.responsive_screenshots"""

from playwright.sync_api import sync_playwright

from scripts.check import CHROMIUM_FLAGS, ROOT, find_chromium

WIDTHS = {"desktop": 1200, "tablet": 768, "phone": 375}


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        for name, width in WIDTHS.items():
            page = browser.new_page(viewport={"width": width, "height": 400})
            page.goto((ROOT / "docs" / "responsive-demo.html").as_uri())
            page.screenshot(path=ROOT / "docs" / f"responsive-{name}.png", full_page=True)


if __name__ == "__main__":
    main()
