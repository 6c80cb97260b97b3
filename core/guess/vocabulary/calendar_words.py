"""Words that say how a column counts time, and what a label has to do with matching."""

from core.guess.vocabulary.words import Words

FISCAL = Words("""
    fiscal* fisc fy fp financial accounting posting gj geschäftsjahr* wirtschaftsjahr
    buchungsperiode exercice ejercicio esercizio boekjaar 财年 会計 年度
""")
STARTING = Words("""
    start* begin* commenc* from w_c wc w_b hb von ab anfang *beginn début inicio inizio начал* 开始
    開始
""")
ENDING = Words("""
    end ends ended ending endtime enddate w_e =we =he wk_e until =to {date,time,valid}_to bis ende
    *sende fin fim fine конец окончани* 结束 終了
""")
DAY = Words("day day_of_month tag jour día dia giorno dag день =日 =dy")
HOUR = Words("""
    hour hr he hb stunde heure hora ora uur час hour_of_day
    {opr,delivery,trading,settlement}_{hr,hour} {hour,hr}_{ending,end,beginning,starting,start}
""")
# The half or quarter hours of a day, by their number.
INTERVAL = Words("""
    sp isp ptu mtu {,settlement_,trading_,delivery_,time_}{period,interval,slot,block} half_hour
    quarter_hour viertelstunde
""")
# What a heading says of its times, and the zone that it means.
ZONES = {
    "Europe/Berlin": Words("cet cest mez mesz"),
    "Europe/Helsinki": Words("eet eest"),
    "Europe/London": Words("bst uk_time"),
    "America/New_York": Words("ept edt eastern"),
    "America/Chicago": Words("cpt cdt"),
    "America/Los_Angeles": Words("ppt pdt pacific"),
    "Australia/Brisbane": Words("aest"),
    "UTC": Words("utc gmt zulu"),
}

# Labels that describe an item, and can change while it stays the same item.
ATTRIBUTE = Words("""
    planner* owner manager buyer controller responsible rep salesperson disponent* family familie
    famille familia brand marke marque categor* kategori* catégorie class abc xyz status lifecycle
    description name bezeichnung
""")
# Labels whose rows are alternatives to one another, or do not all count.
SORT_OF_ROW = Words(
    "status state kind flag cancel* valid final approved revision round cycle quantile*"
)
