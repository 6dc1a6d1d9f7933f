"""The sites that are served, and the gateway's own links to their pages."""

from collections.abc import Sequence
from dataclasses import dataclass

from earskim.site.addresses import Address, web_address
from earskim.site.gateway.choices import Choices


class Origins:
    def __init__(self, addresses: Sequence[Address]) -> None:
        self.front_page = addresses[0]
        self._served = frozenset(address.origin for address in addresses)

    def served(self, target: str) -> Address | None:
        """An old http link to a site that is served over https means that site."""
        if not (address := web_address(target)):
            return None
        return next((each for each in (address, address._replace(scheme="https")) if each.origin in self._served), None)

    def may_fetch(self, target: str) -> bool:
        return (address := web_address(target)) is not None and address.origin in self._served

    def named(self, name: str) -> Address | None:
        """The reverse of `name`."""
        if not name:
            return self.front_page
        return self.served(self.front_page.origin + name if name.startswith("/") else name)

    def name(self, address: Address) -> str:
        return address.path if address.origin == self.front_page.origin else str(address)


@dataclass(frozen=True)
class Links:
    """They are bare queries, so they hold under any host name, scheme or folder that a reverse proxy gives us."""

    origins: Origins
    usual: Choices
    choices: Choices

    def to(self, address: Address, **more: str) -> str:
        return "?" + self.choices.query(self.usual, page=self.origins.name(address), **more)

    def in_place_of(self, target: str) -> str:
        """A link to another site stays as it is."""
        _, mark, fragment = target.partition("#")
        return self.to(address) + mark + fragment if (address := self.origins.served(target)) else target
