"""Prints C tables from iso-codes' folder of JSON files: of `currencies`, or of `countries` and languages."""
import json
import sys
from pathlib import Path

# What people write in a column of countries, besides ISO's own codes and names.
ALSO_KNOWN_AS = {
    "AE": "UAE", "AT": "Österreich", "BE": "België, Belgique, Belgien", "BG": "Bulgarien", "BR": "Brasil, Brasilien",
    "CA": "Kanada", "CH": "Schweiz, Suisse, Svizzera", "CI": "Ivory Coast, Cote d'Ivoire", "CY": "Zypern",
    "CZ": "Česko, Česká republika, Tschechien", "DE": "Deutschland", "DK": "Danmark, Dänemark", "EE": "Eesti, Estland",
    "ES": "España, Espana, Spanien", "FI": "Suomi, Finnland", "FR": "Frankreich",
    "GB": "UK, Great Britain, Britain, England, Scotland, Wales, Northern Ireland, Großbritannien, "
          "Vereinigtes Königreich",
    "GR": "EL, Ελλάδα, Griechenland", "HR": "Hrvatska, Kroatien", "HU": "Magyarország, Ungarn",
    "IE": "Republic of Ireland, Éire, Eire, Irland", "IN": "Indien", "IS": "Ísland", "IT": "Italia, Italien",
    "JP": "日本", "KR": "Republic of Korea", "LT": "Lietuva, Litauen", "LU": "Luxemburg", "LV": "Latvija, Lettland",
    "MX": "México, Mexiko", "NL": "The Netherlands, Holland, Nederland, Niederlande", "NO": "Norge, Norwegen",
    "PL": "Polska, Polen", "RO": "România, Rumänien", "RU": "Russia, Россия, Russland", "SE": "Sverige, Schweden",
    "SI": "Slovenija, Slowenien", "SK": "Slovensko, Slowakei", "TR": "Turkey, Turkiye, Türkei",
    "US": "Vereinigte Staaten"}

# Newer than the iso-codes of some systems.
RECENT_CURRENCIES = ("XCG", "ZWG")


def read(standard: str) -> list[dict[str, str]]:
    entries: list[dict[str, str]] = json.loads((Path(sys.argv[1]) / f"iso_{standard}.json").read_bytes())[standard]
    return entries


def quote(text: bytes) -> str:
    return '"' + "".join(chr(byte) if 32 <= byte < 127 and byte not in b'"\\?' else f"\\{byte:03o}"
                         for byte in text) + '"'


def print_table(declaration: str, name: str, rows: list[str], last: str = "") -> None:
    print(f"\nconst {declaration} = {{", *(f"  {row}," for row in rows), last + "};", sep="\n")
    print(f"const gsize lg_n_{name} = {len(rows)};")


def print_codes(name: str, standard: str, *further: str) -> None:
    codes = {entry.get(key, "") for entry in read(standard) for key in ("alpha_2", "alpha_3", "bibliographic")}
    codes.update(further)
    print_table(f"char lg_{name}[][4]", name, [quote(code.encode()) for code in sorted(codes) if len(code) in (2, 3)])


def print_currencies() -> None:
    print('#include "value/types/lg-currency.h"')
    print_codes("currencies", "4217", *RECENT_CURRENCIES)


def print_countries() -> None:
    countries = sorted(read("3166-1"), key=lambda country: country["alpha_2"])
    rows = []
    names = {}
    for index, country in enumerate(countries):
        shown = country["alpha_2"], country["alpha_3"], country.get("common_name", country["name"])
        rows.append("{ " + ", ".join(quote(text.encode()) for text in shown) + " }")
        others = ALSO_KNOWN_AS.get(shown[0], "").split(", ")
        for name in filter(None, (*shown, country["name"], country.get("official_name"), country["numeric"], *others)):
            # The search leaves out dots, and knows the case of ASCII letters only.
            for spelling in name, name.lower(), name.upper():
                names[spelling.replace(".", "").encode().lower()] = index

    print('#include "model/kinds/standards/lg-standards-private.h"')
    print_table("LgCountry lg_countries[]", "countries", rows, last='  { "", "", NULL },\n')
    print_table("LgCountryName lg_country_names[]", "country_names",
                [f"{{ {quote(name)}, {index} }}" for name, index in sorted(names.items())])
    print_codes("languages", "639-2")


if __name__ == "__main__":
    {"currencies": print_currencies, "countries": print_countries}[sys.argv[2]]()
