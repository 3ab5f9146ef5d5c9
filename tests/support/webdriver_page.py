"""A WebDriver session with the operations that the cross-browser tests need."""

import time

from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

REPEAT_INTERVAL_SECONDS = 0.55


class WebDriverPage:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def open_url(self, path):
        self.driver.get(self.site + path)

    def evaluate(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", *arguments)

    def count_elements(self, selector):
        return self.evaluate("document.querySelectorAll(arguments[0]).length", selector)

    def get_text(self, selector):
        text = self.evaluate("document.querySelector(arguments[0])?.textContent", selector)
        return " ".join((text or "").split())

    def get_data(self, name):
        return self.evaluate(
            f"document.querySelector('[data-{name}]')?.getAttribute('data-{name}')"
        )

    def wait_until(self, predicate):
        WebDriverWait(self.driver, 20, poll_frequency=0.05).until(lambda _: predicate())

    def wait_for_text(self, selector, text):
        self.wait_until(lambda: text in self.get_text(selector))

    def click_element(self, selector):
        self.driver.find_element(By.CSS_SELECTOR, selector).click()

    def send_key(self, key):
        ActionChains(self.driver).send_keys(key).perform()

    def click_buttons(self, *element_ids):
        for element_id in element_ids:
            self._run_step(self.click_element, f"#{element_id}")

    def press_keys(self, *keys):
        for key in keys:
            self._run_step(self.send_key, key)

    def _run_step(self, trigger, argument):
        """Waits for the swap, and then for the page's repeat guard to expire."""
        start = time.monotonic()
        self.evaluate("document.querySelector('#partial > *').dataset.stale = ''")
        trigger(argument)
        self.wait_until(lambda: not self.count_elements("[data-stale], #partial.htmx-request"))
        time.sleep(max(0, start + REPEAT_INTERVAL_SECONDS + 0.1 - time.monotonic()))
