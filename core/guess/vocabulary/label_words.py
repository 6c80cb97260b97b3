"""Words that say what a column of labels or dates is."""

from core.guess.vocabulary.words import Words

_ITEMS = """
    item store product account material article artikel customer dept department plant shop branch
    site station series region konto kostenstelle filiale pos position line cost_center cost_centre
""".split()  # noqa: SIM905

IDENTIFIER = Words(f"""
    id ids no nr num code codes sku key index idx row ean upc gtin plu zip postcode *nummer número
    código codice kode kod код номер stt 序号 编号 番号 reference ref fold unnamed =number =n
    =order =invoice
    {{item,part,product,order,invoice,account,store}}_number =sales_{{org,office,rep,area}}
    ={{{",".join(_ITEMS)}}}
""")
ID = Words("id key code")
ITEM = Words(f"id code sku {' '.join(_ITEMS)}")
# Numbers that only count the rows.
ROW_COUNTER = Words("id row index idx no nr line_no stt unnamed_0 =n")
DATE = Words("""
    date* *datum* fecha data dato ds timestamp time datetime timeline päivä* pvm дата время tarih*
    tanggal tgl waktu ngày thời_gian 日期 时间 日付 日時 年月
""")
# A date in Italian, Polish or Portuguese, and otherwise the figures themselves.
DATA = Words("data")
# "Forecast index" is the forecast itself, and says nothing about it.
NEUTRAL = Words("data index =number")
NUMBER = Words("number")
COUNT_OF = Words("of")  # "No. of visitors" counts things, and is no ID
YEAR = Words("""
    anho anio ejercicio exercice year yr fy jahr année año anno jaar rok vuosi год yıl tahun năm =年
    年份 年度
""")
MONTH = Words("""
    month monat mois mes mese maand miesiąc månad måned kuukausi месяц =ay bulan tháng =月 月份
    =mo
""")
WEEK = Words("""
    week* wk kw cw *woche semaine semana settimana tydzień vecka uge viikko неделя hafta minggu tuần
    =周 =週
""")
QUARTER = Words("quarter qtr quartal trimestre kwartaal kwartał квартал çeyrek kuartal quý 季度")
FISCAL_PERIOD = Words("{,fiscal_,posting_}{period,periode,periodo,okres}")
PERIOD = Words(
    """
    period* okres month* week* year* quarter* hour* wk day{,s} yr fy qtr =t step timestep
    observation =obs monat *woche kw tag jahr quartal
    zeit{,raum,punkt,stempel,schritt,reihe,en} stunde mois semaine jour année trimestre
    heure* mes meses semana día año hora mese settimana giorno anno maand dag jaar miesiąc tydzień
    dzień rok månad måned vecka uge kuukausi viikko vuosi месяц неделя день год период квартал час
    =ay yıl hafta gün dönem saat bulan tahun minggu hari tháng năm tuần quý kỳ =年 =月 =周 =週 =期
    年份 年度 月份 季度 期间 期間 周期 ={w,m,y}day =dow =doy dayof{week,month,year}
    =mo =dy
    """,
    but="monthly weekly yearly quarterly hourly",
)
# As it is written before a number: "Week 3", "P01".
NUMBERED_PERIOD = Words("""
    w m p t d h wk kw sem per week month period day year hour woche monat tag jahr semaine mois jour
    {bulan,minggu,hari,tahun}_ke quý fp semana mes día periodo periode bulan minggu hari tahun tháng
    tuần hafta ay месяц неделя день
""")
AFTER_A_NUMBER = Words("月 月份 周 週 期 日 季度 месяц неделя квартал кв ay hafta")
ORDINAL = Words("第")
WEEKDAY = Words(
    "mon{,day} tue{,s,sday} wed{,nesday} thu{,rs,rsday} fri{,day} sat{,urday} sun{,day}"
)
# Lengths of time are quantities: "Planned hours" is a forecast, "Forecast hour" is not.
DURATION = Words("hours days weeks months years time heures horas zeit stunden duration")
TIME_SPENT = Words("hours hrs days weeks months horas heures stunden")
AHEAD = Words("ahead out before prior")
MADE = Words("""
    snapshot* made created creation issued issue cutoff cut_off as_of asof vintage origin baseline
    version run cycle publish* release submitted stichtag erstellt* forecast_date fcst_date
""")
BIRTH = Words("birth* dob geburt* naissance nacimiento nascimento nascita рождения lahir 出生")
LAG = Words("""
    lag{,s} horizon{,s,t,te} orizzonte =h {month,week,day,period,step}{,s}_ahead
    {month,week,day}s_{out,prior,before}
""")
# Of a task, in a project plan.
START_OR_END = Words("""
    start{,_date,dato,datum,_week,_day} end finish beginn anfang ende inicio fin début начало
""")
LEAD = Words("lead leadtime")
SCENARIO = Words("""
    scenario* szenario escenario cenário сценарий version versão model* method* método* metode type
    typ tipo тип key_figure series source step measure metric variable algorithm
""")
MEASURE = Words("""
    {metric,measure,kpi,indicator,variable,parameter}{,s,_id,_key,_code,_name} kennzahl indicateur
    indicador indicatore métrica показатель gösterge indikator chỉ_tiêu 指标 指標
""")
CODED_SCENARIO = Words("{scenario,szenario,escenario}_{key,id,code}")
SORT = Words("category type series")
RIVALS = Words("scenario* szenario version model* method* método* metode algorithm")
MODELS = Words("model* method* método* metode algorithm algo")
REMARK = Words("""
    comment{,s} note{,s} remark{,s} description text bemerkung* kommentar* commentaire* comentario*
    keterangan ghi_chú комментари* примечани* 备注 備考
""")
WHO = Words("{entered,created,updated,modified,prepared,posted}_by =user =author")
# Labels that sort rows into groups, and are often written once for each.
GROUP = Words("""
    categor* kategori* catégorie group* gruppe grupo groupe section class family type department
    dept division region area segment brand unit country market channel
""")
UNIT = Words("""
    currency ccy curr währung devise moneda moeda valuta waluta валюта 币种 通貨 uom =unit
    unit_of_measure einheit unité unidad unidade satuan 单位 単位
""")
# The status of a row that has no actual yet.
NOT_YET = Words("""
    not_{yet_,}started planned upcoming future scheduled pending forecast projected to_do backlog
    geplant no_iniciad{o,a} não_iniciad{o,a} à_venir belum_mulai не_начат{,о,а} 未开始 未着手
""")
# And of one that has.
CLOSED = Words("closed final complete{,d} done booked posted =a abgeschlossen cerrado fechado")
YES_OR_NO = Words("yes no true false ja nein oui non blank")
