"""The words that people put in headings and labels, in the major European languages."""

import re
import unicodedata
from enum import Enum
from functools import lru_cache


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """ "Prévision_J-1" and "PrevisionJ 1" both become "prevision j 1"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[^\W\d])(?=\d)", " ", text.replace("ŷ", "yhat"))
    letters = unicodedata.normalize("NFKD", spaced.casefold().replace("ł", "l"))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+|%", bare))


class Words:
    """Whole words of folded text, given as space-separated patterns; `_` stands for a space."""

    def __init__(self, patterns: str) -> None:
        either = "|".join(patterns.split()).replace("_", " ").replace("*", r"\w*")
        self.pattern = re.compile(rf"(?<!\S)(?:{either})(?!\S)")

    def within(self, text: str) -> bool:
        return self.pattern.search(fold(text)) is not None

    def are_all_of(self, text: str) -> bool:
        return self.pattern.fullmatch(fold(text)) is not None

    def removed_from(self, text: str) -> str:
        """The rest of `text`, as it was spelled."""
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).replace("_", " ")
        for word in re.findall(r"[^\W\d]+", spaced):
            if self.are_all_of(word):
                spaced = re.sub(rf"(?<![^\W\d]){word}(?![^\W\d])", "", spaced, count=1)
        return " ".join(re.sub(r"\(\s*\)", "", spaced).split()).strip(" -–:/|,.")


ACTUAL = Words("""
    actual* act acts observ* obs real reals reale reali reales realis* realiz* reel* true truth
    measured outturn achieved ist ist(?:wert|menge|umsatz|kosten|absatz|zahl)* tatsach* effettiv*
    consuntiv* werkelijk* rzeczywist* wykonanie faktisk* utfall toteum* toteutun* skutecn* teny
    ejecutad* факт* ^y$ ^[xyad]_t$ ^[xyad]t$
""")
# What is measured, rather than whether it happened: a weaker sign of the actuals.
MEASURED = Words("""
    demand* sales sold shipments shipped orders consumption usage load revenue nachfrage bedarf
    absatz umsatz verbrauch consommation consumo* ventes ventas vendas vendite domanda vraag
    verkoop omzet sprzedaz popyt myynti forsaljning salg продажи спрос
""")
FORECAST = Words("""
    *forecast* fcst* fcast* fct fc predict* pred preds budget* bud bgt plan plans planned
    plan(?:wert|menge|umsatz|kosten|absatz|zahl|ung|owan|ifi|ead|ej)* project(?:ed|ion|ions)
    estimat* expected target outlook fitted yhat y_hat ^f_t$ ^ft$ *prognos* *prognoz* *vorhersage*
    soll sollwert* geplant* previs* prevu* pronostic* predic* presupuest* orcament* orcad*
    preventiv* voorspel* begro* verwacht* raming budzet* ennust* budjet* predpoved* rozpocet
    elorejelz* terv прогноз* план бюджет
""")
# Names of methods: a weaker sign of a forecast.
METHOD = Words("""
    model* modell* naive *arima* *ets ses holt* winters theta prophet lstm xgb* lgbm lightgbm
    ma sma wma ema es des smoothing moving_average regression ensemble baseline consensus
    statistical stat final
""")
ERROR = Words("""
    err errs error* erreur* errore* erro erros *fehler* *abweichung* ecart* desvi* scostament*
    afwijking* fout blad odchylenie avvik* virhe var variance* variation diff* delta deviation*
    dev residual* resid abs absolute squared sq ape mape mae mad mse rmse wape wmape smape bias
    accuracy miss gap vs versus lower upper lo hi ошибка отклонение ^e_t$ ^e_d$
""")
IDENTIFIER = Words("""
    id ids no nr num code codes sku key index idx row ean upc gtin plu zip postcode *nummer numero
    codigo codice reference ref ^number$ (?:item|part|product|order|invoice|account|store)_number
    ^(?:item|store|product|account|material|article|artikel|customer|dept|department|plant|shop)$
    ^(?:cost_cent(?:er|re)|branch|site|series|region|konto|kostenstelle|filiale)$
""")
DATE = Words("""
    date* *datum* fecha data dato ds timestamp time datetime paiva* pvm дата
""")
PERIOD = Words("""
    period* okres month* week* wk day* year* yr fy quarter* qtr hour* ^t$ step observation monat
    *woche kw tag jahr quartal zeit* mois semaine jour annee trimestre heure* mes semana dia ano
    mese settimana giorno anno maand dag jaar miesiac tydzien dzien rok manad maned vecka uge
    kuukausi viikko vuosi месяц неделя день год период
""")
YEAR = Words("year yr fy jahr annee ano anno jaar rok vuosi год")
MONTH = Words("month monat mois mes mese maand miesiac manad maned kuukausi месяц")
WEEK = Words("week* wk kw cw *woche semaine semana settimana tydzien vecka uge viikko неделя")
MADE = Words("""
    snapshot* made created creation issued? cutoff cut_off as_of asof vintage origin baseline
    version run cycle published release submitted stichtag erstellt* forecast_date fcst_date
""")
LAG = Words("lags? horizon* horizont* ^h$ (?:months?|weeks?|days?|periods?|steps?)_ahead")
WEIGHT = Words("prices? unit_costs? ^costs?$ std_cost weight *preis prix precio prezzo prijs cena")
SCENARIO = Words("scenario* szenario version model* method* type key_figure series source step")
YEAR_TO_DATE = Words("ytd qtd year_to_date cumul* kumul* acumul* full_year")

TOTAL = Words("""
    totals? subtotals? totale?s? totali totaux totaal subtotaal subtotale totalt sum sums summe
    summa suma soma somme somma gesamt gesamt(?:summe|ergebnis) zwischensumme insgesamt ergebnis
    eindtotaal razem ogolem yhteensa celkem osszesen i_alt итого всего
""")
# May stand beside a total word without making it part of a name.
TOTAL_QUALIFIER = Words("grand sub overall sous general generale geral complessivo of all net")
SUMMARY = Words("""
    average averages avg mean median durchschnitt mittelwert moyenne promedio media gemiddelde
    srednia среднее mape mae mad mse rmse wape wmape smape mpe me bias accuracy tracking_signal
    min max minimum maximum count std stdev std_dev standard_deviation overall
""")

_MONTH_NAMES = """
    january januar janner janvier enero gennaio janeiro januari styczen tammikuu январь
    february februar fevrier febrero febbraio fevereiro februari luty helmikuu февраль
    march marz maerz mrz mars marzo marco maart mrt marzec marts maaliskuu март
    april avril abril aprile kwiecien huhtikuu апрель
    may mai mayo maggio maio mei maj toukokuu маи
    june juni juin junio giugno junho czerwiec kesakuu июнь
    july juli juillet julio luglio julho lipiec heinakuu июль
    august aout agosto augustus augusti sierpien elokuu август
    september septembre septiembre settembre setembro wrzesien syyskuu сентябрь
    october oktober octobre octubre ottobre outubro pazdziernik lokakuu октябрь
    november novembre noviembre novembro listopad marraskuu ноябрь
    december dezember decembre diciembre dicembre dezembro desember grudzien joulukuu декабрь
"""
MONTH_NUMBERS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES.strip().splitlines(), start=1)
    for name in names.split()
    for length in (3, 4, 5, len(name))
}


class Role(Enum):
    ACTUAL = "actual"
    FORECAST = "forecast"
    ERROR = "error"


def role_of(heading: str) -> Role | None:
    """What a heading says outright. "Forecast error" is an error, "Actual sales" an actual."""
    actual, forecast = ACTUAL.within(heading), FORECAST.within(heading)
    if ERROR.within(heading) or (actual and forecast and re.search(r"\s[-−/]\s", heading)):
        return Role.ERROR
    if actual and forecast:  # "Actual (plan currency)": the first word leads
        return Role.ACTUAL if ACTUAL.within(fold(heading).split()[0]) else Role.FORECAST
    return Role.FORECAST if forecast else Role.ACTUAL if actual else None


def is_actual_label(label: str) -> bool:
    """Beyond doubt even as a cell's label, where Y is an item, ACT a state and Real a club."""
    return ACTUAL.are_all_of(label) and len(fold(label)) > 4


def without_role(heading: str) -> str:
    return FORECAST.removed_from(ACTUAL.removed_from(heading))
