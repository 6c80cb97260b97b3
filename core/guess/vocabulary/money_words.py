"""Words for a budget, and for what comes in and what goes out."""

from core.guess.vocabulary.words import Words

BUDGET = Words("""
    budget* buget* budjet* budżet* bgt bdgt aop presupuest* ppto orçament* orçad* preventiv*
    begro* rozpočet bütçe* anggaran pagu ngân_sách dự_toán бюджет* 预算 預算 予算 예산*
""")
LINE = Words("""
    account{,s} line{,s} line_item particulars category categories gl konto position kostenart
    compte poste cuenta concepto partida conta categoria rubrica voce статья kalem akun uraian
    科目 项目
""")
# These prevail over a word of income, as in "Cost of sales" and "Income tax".
COST = Words("""
    cost{,s} expense{,s} expenditure{,s} spend spent spending outgoings overhead{,s} opex capex
    cogs outflow{,s} tax taxes less discount{,s} returns refunds commission{,s} *kosten ausgaben
    *aufwand aufwendungen dépense{,s} charges coût{,s} gasto{,s} egresos cost{o,e}{,s}
    despesa{,s} custo{,s} costi uscite spese uitgaven lasten koszt{,y} wydatki расход* затрат*
    себестоимость gider* maliyet* pengeluaran belanja biaya beban chi_phí 支出 成本 费用 費用 原価
""")
INCOME = Words("""
    revenue{,s} income turnover takings receipts inflow{,s} earnings einnahmen *umsatz *erlöse
    erträge recettes chiffre_d_affaires ingreso{,s} receita{,s} ricavi entrate inkomsten baten
    omzet przychody доход* выручка gelir* pendapatan penghasilan pemasukan doanh_thu 收入
""")
USUAL_COST = Words("""
    ads shipping freight logistics warehousing electricity heating postage telephone legal_fees
    salaries payroll personnel staff rent utilities travel marketing advertising insurance
    supplies materials labo{,u}r maintenance repairs depreciation amorti{s,z}ation training
    software licen{c,s}es consulting groceries transport miete personal gehälter loyer salaires
    alquiler sueldos aluguel salários аренда
""")
SALES = Words("sales ventes ventas vendas vendite sprzedaż продажи satış* penjualan 销售 売上")
# What a household lives on.
PAY = Words("salary wage{,s} pay paycheck gehalt lohn salaire salario sueldo gaji зарплата")
