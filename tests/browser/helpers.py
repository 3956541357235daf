def weights(page):
    return page.locator(".st-key-weights td.weight")


def download(page, button, folder):
    with page.expect_download() as started:
        button.click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path
