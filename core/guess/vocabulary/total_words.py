"""Words that mark a row as worked out from others. Arrow matches them, so none has a wildcard."""

from core.guess.vocabulary.words import Words

TOTAL = Words("""
    {,sub,grand}total{,s} total{e,es} totali totais totaux totaal subtotaal subtotale totalt
    totalsumma sum sums summe summen summa suma soma somme somma gesamt gesamt{summe,ergebnis}
    zwischensumme teilergebnis insgesamt ergebnis eindtotaal delsumma razem ogółem łącznie yhteensä
    celkem spolu összesen ukupno toplam toplamı i_alt ialt jumlah tổng tổng_{cộng,số} cộng итого
    итог всего сумма разом σύνολο σ 合计 总计 合計 小计 小計 総計 總計 汇总 합계 총계
""")
# May stand beside a total word without making it part of a name.
TOTAL_QUALIFIER = Words("""
    grand sub overall sous general generale geral complessivo of all net genel ara общий końcowa
    keseluruhan
""")
# Often the label of a sum, but just as often not.
HINT_OF_TOTAL = Words("""
    all alle tous tout todos todas tutti overall combined consolidated tot ttl result ytd fy year
    annual jahr q{1,2,3,4} h{1,2} quarter 計 quartal trimestre kwartaal kwartał квартал полугодие
    çeyrek triwulan quý 季度 四半期
""")
SUMMARY = Words("""
    average averages avg mean median durchschnitt mittelwert moyenne promedio gemiddelde średnia
    keskiarvo medelvärde среднее ortalama rata_rata rerata trung_bình 平均 平均值 mape mse rmse wape
    wmape smape mpe tracking_signal minimum maximum stdev std_dev standard_deviation
""")
# Summary words that are also people, places, departments or measures.
SUMMARY_OR_NAME = Words("min max me mae mad media bias accuracy count std")
SUMMARY_QUALIFIER = Words("""
    overall grand of all per the weighted simple daily weekly monthly yearly annual day week month
    year period forecast absolute abs squared square root percent percentage error{,s} deviation
""")
# The lines of a statement that are usually worked out from those above them.
RESULT = Words("""
    profit{,s} loss margin ebit ebitda ebt pbt pat earnings surplus deficit net gross balance
    savings left_over contribution operating_income cash_flow result gewinn verlust rohertrag
    deckungsbeitrag saldo {betriebs,jahres}ergebnis jahresüberschuss marge résultat bénéfice solde
    margen utilidad beneficio resultado ganancia lucro margem líquida líquido utile margine
    risultato winst resultaat zysk wynik marża прибыль убыток маржа сальдо kâr laba rugi lợi_nhuận
    дефицит профицит superávit excédent überschuss fehlbetrag defisit 结余 差引 利润 毛利 净利 利益
    損益 収支
""")
# Results that are never typed in as lines of their own, as savings or a contribution may be.
PROFIT = Words("""
    profit{,s} ebit ebita ebitda ebt pbt pat {gross,net,operating,contribution}_margin
    {net,operating}_{income,earnings,result,loss} {income,earnings}_before net_cash_flow gewinn
    rohertrag rohgewinn deckungsbeitrag {betriebs,jahres}ergebnis jahresüberschuss marge_brute
    résultat_{net,avant,d_exploitation} bénéfice margen_bruto utilidad lucro
    {resultado,beneficio,ganancia}_{neto,neta,bruto,bruta,operativo,operacional,líquido,antes} utile
    margine_lordo {bruto,netto}winst zysk прибыль kâr kârı laba lợi_nhuận 利润 毛利 毛利润 净利润
    营业利润 利益 総利益 純利益
""")
PROFIT_QUALIFIER = Words("""
    gross net operating operational adjusted adj before after pre post tax taxes taxation interest
    income and or loss for the year period from operations vor nach steuern brut{,o,a,e} net{o,a,to}
    avant après impôt{,s} antes de después impuestos operativ{o,a} operacional líquid{o,a} lordo
    brutto валовая чистая операционная до налогообложения brüt faaliyet kotor bersih rugi usaha
    operasi sebelum setelah pajak gộp thuần trước sau thuế 总额 売上 営業 経常 当期 税引前
""")
# Lines that a statement shows beside its amounts, and that are in other units.
NOT_MONEY = Words(
    """
    unit{,s} volume quantity qty price asp headcount fte{,s} employees customers subscribers eps per
    staffing heads
    growth yoy hours days ratio menge stückzahl absatz preis mitarbeiter unidades volumen precio
    cantidad quantidade preço quantité prix effectif количество объем цена численность
""",
    but="per_diem",
)
PER = Words("per pro je por par на")
BALANCE = Words("""
    {opening,closing,beginning,ending,starting}_{cash,balance,bank} {anfangs,end}bestand
    {cash_,balance_,}{brought,carried}_forward cash_at_{the_,}{start,beginning,end}
    остаток_на_{начало,конец} 期初余额 期末余额
    cumulative_{savings,cash,balance,profit,surplus} running_balance
    saldo_{inicial,final,iniziale,finale,awal,akhir} solde_{initial,final}
""")
# What a statement's totals are totals of.
STATEMENT = Words("""
    revenue{,s} income sales turnover takings receipts cost{,s} expense{,s} expenditure{,s} spending
    outgoings overhead{,s} opex capex cogs operating payroll personnel assets liabilities inflow{,s}
    outflow{,s} payments budget einnahmen ausgaben kosten umsatz erträge aufwand aufwendungen
    recettes dépenses charges produits ingresos gastos egresos costos costes ventas receita{,s}
    despesa{,s} custo{,s} ricavi costi entrate uscite spese inkomsten uitgaven baten lasten
    przychody koszty wydatki доход{,ы,ов} расход{,ы,ов} выручка затраты gelir{,ler} gider{,ler}
    pendapatan penghasilan pemasukan pengeluaran belanja biaya beban doanh_thu chi_phí 收入 支出
    成本 费用 売上 費用
""")
# Begins a line that is already counted in the one above.
OF_WHICH = Words("""
    of_which thereof davon darunter dont de_los_cuales de_las_cuales dos_quais di_cui waarvan w_tym
    в_том_числе в_т_ч из_них trong_đó 其中 うち
""")
RATIO = Words("% pct percent percentage ratio rate margin quote marge margen margem taux 率")
# What a list of regions may be the parts of.
WHOLE = Words("""
    us usa u_s united_states uk eu world worldwide global national nationwide nacional bund
    australia brasil canada deutschland españa france india indonesia italia polska россия 全国
""")
# The whole, of which a list may have only the larger parts. "All sites" may be a shared cost.
EVERYTHING = Words("""
    all_{orders,products,items,skus,categories,customers,sales,series}
""")
