"""Words that say what a column or a row of figures is."""

from core.guess.vocabulary.words import Words

ACTUAL = Words(
    """
    *actual* actul{,s} acutal{,s} act acts aktual* observ* obs beobacht* osservat* real reals reale
    reali reales reais realis* realiz* rzeczywist* gerealiseerd* réel* true truth ytrue oracle
    measured gemessen* gemeten mesuré* misurat* medid{o,a}{,s} outturn achieved ist tatsäch*
    ist{wert,menge,umsatz,kosten,absatz,zahl}* effettiv* efetiv* efectiv* consuntiv* werkelijk*
    wykonanie faktisk* verklig* virkelig* utfall toteum* toteutun* skutečn* tény ejecutad* ejecución
    executad* gerçek
    gerçekleş* fiili nyata thực_tế thực_hiện fact fakt факт* реальн* исполнен{о,ие} наблюд* 实际
    實際 真实 真實 实测 实绩 观测 実績 実測 実際 観測 决算 決算 실제* 실적* =ac =y =y_test =ytest
    ={x,y,a,d,z}_t ={x,y,a,d}t =y_i =yi =gt groundtruth trues {q,t,y}obs metered verified
    verificad{o,a} executed outcome incurred devengado liquidado realitzat execuți{e,a} skutočn*
    asli sebenarnya constaté regnskab regnskap 真值 实值 执行数 実値 실측* *จริง* *فعلي* yфакт בפועל
    πραγματικ* utili{s,z}ed budget_{used,spent,consumed} derechos_reconocidos d_rec_netos ejercido
    impegnato
    obligaciones_reconocidas mandats_émis rechnungsergebnis disbursed expended исполнени*
    {used,spent,consumed}_budget =experimental arrecadad{o,a} recaudad{o,a} quyết_toán 집행액 결산*
    first_release acwp ostvaren* izvršen* виконан{о,ня} {执行,執行}{金额,金額,额,額,數}
    実行額 實支 實收
    """,
    but="actuali{s,z}* contractual* *factual* real_estate real_time fact_table realist*",
)
# These also have everyday meanings ("Real GDP"), so any plainer word outranks them.
LOOSE_ACTUAL = Words("""
    real reale true act obs fact observation{,s} realization realized_gain{,s} verified executed
    outcome
""")
# Textbooks use these for a level and the like too.
SYMBOL = Words("=at =a_t =zt =z_t")
# What is measured, rather than whether it happened: a weaker sign of the actuals.
MEASURED = Words("""
    demand* close closing sale sales sold shipments shipped orders consumption usage load revenue
    spent spend nachfrage forbruk forbrug bedarf netzlast absatz umsatz verbrauch consommation
    consumo* ventes venta{,s} venda{,s} vendid{o,a}{,s} vendite domanda vraag verkoop omzet sprzedaż
    popyt myynti försäljning salg продаж* спрос выручка satış{,ı,lar,ları} talep tüketim penjualan
    permintaan terjual nhu_cầu billed invoiced expenditure{,s} bookings rechnung ergebnis gastado
    doanh_thu doanh_số 销量 销售 需求 売上 需要 販売 판매* 수요* 매출* cierre fechamento clôture
    kapanış penutupan đóng_cửa закрытия 收盘 終値 종가 received earned pendapatan faturamento
    =tracked =logged {time,hours}_{tracked,logged} =offered {calls,contacts}_offered facturación
    fatturato przychody ciro
""")
# Figures that run close to an actual without being a forecast of it.
NO_FORECAST = Words("capacity net gross adjusted production vwap")
# What a budget's blocks of income and of costs call their actuals.
CHANGED_HANDS = Words("""
    actual tracked logged spent received earned paid ausgegeben erhalten bezahlt dépensé reçu payé
    gastado recibido
    pagado gasto recebido pago speso ricevuto pagato потрачено получено
""")
# Words for one thing: sales are what a forecast of demand is held against.
DEMAND = Words("demand* sale sales sold shipments shipped venta{,s} venda{,s} nachfrage absatz")
# Weaker still: what any column of recorded figures may be called.
RECORDED = Words("""
    value{,s} valor{,es} valeur{,s} valore wert{,e} qty quantity amount units volume count total
    history historical históric* original =test test_data =data =dados =datos =label =series
    generation production cantidad quantidade quantité menge jumlah nilai количество объем значение
    原始 数量 cnt
""")
PREDICTION = Words(
    """
    *forecast* *forcast* *forecst* forecat* forescast* fcst* fcast* fct fc predict* predec* pred
    preds predic* predit* prédi{t,te,ts,tes} prediksi ypred yhat* y_hat fitted *prognos* *prognoz*
    *prognóz* *vorhersage* vorhergesagt* previs* prévu* pronóstic* voorspel* ennust* předpověď
    předpovědi predikce predykcj* előrejelz* tahmin* öngörü* ramal* peramalan prakiraan dự_báo
    dự_đoán прогноз* предсказ* 预测 預測 预报 予測 予想 予報 拟合 예측* =f_t =ft =f_t_1 =ft_1 =ft_m
    =f_t_m predispatch nowcast* backcast* hindcast* scored_label{,s} =fits =oof =fits_1 =y_est =pron
    reseasonali* hochrechnung 估计 推定 推計 *พยากรณ์* *متوقع* выравненн* теоретическ*
    =theoretical theoretical_{power,value,values,output,yield,curve,consumption,usage}
    théorique{,s} theoretisch* teóric{o,a}{,s} yмод yрасч yтеор teoretyczn* valor{,es}_ajustado{,s}
    理論値 理论值 תחזית חזוי πρόβλεψ* προβλεπ*
    """,
    but="predictor{,s} predictability forecastability predecessor* predicate*",
)
PLAN = Words(
    """
    *budget* buget* budjet* budżet* bud bgt bdgt plan plans planned planning geplant* gepland*
    plan{wert,menge,umsatz,kosten,absatz,zahl,ung,owan,ifi,ead,ej,lanan}* project{ed,ion,ions}
    proyec{tad,ci}* proje{tad,ção,ções}* proyeksi estim* expected expectation{,s} esperad* attendu*
    target{,s,ed} goal{,s} quota outlook guidance aop soll sollwert* schätzung geschätzt*
    ziel{,wert}
    {pontos,puntos,horas,linha,línea}_{ideal,ideais,ideales} =ideal
    ideal_{burndown,burn_down,remaining,line,trend}
    presupuest* ppto orçament* orçad* meta{,s} programad* preventiv{o,i,ato,ati,ata} stima stimat*
    objectif{,s} objetivo obiettivo begro* verwacht* raming rozpočet terv bütçe* hedef* anggaran
    rencana pagu perkiraan kế_hoạch ngân_sách dự_toán dự_kiến план планов* планируем* бюджет*
    ожидаем* scheduled =allocat{ed,ion} allocated_{amount,hours} appropriat* allotted quoted guess
    voranschlag dotação dotación talousarvio 预算 預算 计划 計劃 目标 预计 预估 予算 計画 目標 予定
    見込 見通 예산* 계획* 목표* =proj stanziament* aprobado crédito_{inicial,definitivo,vigente}
    crédits_{ouverts,votés}
    *ansatz утвержден{о,ные,ный} =approved =adopted budsjett* skattad{,e} uppskatt* anslått
    planiran* =quote =schedule =proposed
    est_{hours,hrs,days,time,effort,cost,costs,sales,amount,qty} =le =nomination bcws
    {budget,spending}_limit approved_amount *programad{o,a} =revised
    notified_{load,demand,consumption,generation,production}
    nominated =理想 核定 批复 预定 預定 預估 預計
""",
    but="budget_{used,spent,consumed} {used,spent,consumed}_budget",
)
# The outcome that a model looked ahead to, beside the value that it started from.
NEXT = Words("next tomorrow future")
# What a model was to predict. Beside a prediction, it is what happened.
TARGET = Words("target{,s} =expected expected_{value,output}{,s} {,valor_}esperado")
METHOD = Words("""
    model* modèle{,s} naive naïf snaive *arima* ar arma random_walk {day,hour,week,month,year}_ahead
    intraday sarimax ets autoets ses des tes holt* winter{,s} hw theta autotheta *prophet* *lstm*
    gru rnn cnn dnn ann nn mlp svr svm knn rf random_forest randomforest decision_tree xgb* lgb*
    lightgbm light_gbm catboost gbm gbr gbdt gradient_boosting *regress* regresi* lasso ridge ols
    linear lear transformer tft *nbeats* n_beats *nhits* deepar deep_ar patchtst patch_tst tbats
    croston* sba tsb drift chronos timesfm times_fm timegpt time_gpt ensemble hybrid baseline
    benchmark consensus statistical stat final persistence climatology simulat* simulé* simulad* fit
    fitt ma sma wma dma ema ewma es mav movavg mms mmp mme pms pmp moving smooth{,ed,er,ing}
    exponential exp_sm* exp_0 trend_line alpha alfa α {media,promedio}_móvil média_móvel
    media_mobile moyenne_mobile gleitend* *glättung* lissage suaviz* alisa* ruchom* wygładz*
    hareketli üstel pemulusan bergerak trung_bình_{động,trượt} sim {q,t,y}sim fuzzy mstl stl dlinear
    nlinear informer autoformer timesnet gfs ecmwf extra_trees adaboost elastic_net bagging stacking
    kalman gam varmax vecm tcn automl moirai gpr mlr nnar =elm bsts markov bayesian polynomial
    quadratic gm_1_1 =lr =des es_0 {2,3,4,5,6,12}{ma,wma} dfm bvar favar =midas dsge ardl
    {method,methode,méthode,método,metode,technique,técnica,метод,方法}_{1,2,3,4,5,a,b,c} *boost*
    árbol{,es}_de_decisión árvore_de_decisão arbre_de_décision entscheidungsbaum neural_net{,work}
    red_neuronal rede_neural réseau_de_neurones нейросет* 随机森林 决策树 神经网络
    =formula {using,by,with,from}_formula
    =equation garch san_bằng скользящ* сглаж* модел* расчетн* 模型 移动平均 平滑 回归 模拟
    移動平均 モデル
""")
# The name of a simple method, or just as well of anything else.
LOOSE_METHOD = Words(
    """
    average avg mean median trendline trendwert{,e} trend tendencia tendance тренд 趋势 ann hybrid
    ridge winter es des final stat linear alpha alfa α fit baseline benchmark sim calculated
    calculad{o,a} proj
""",
    but="linear_reg",
)
# A method by themselves, but in a long name more likely a brand or a size.
INITIALS = Words("ar rf nn hw es ann")
NAIVE = Words("""
    *naive* naïf naïve ingenu* наивн* persistence random_walk baseline benchmark climatology
    historic{,al}_{mean,average} last_value =dummy dummy_{regressor,model,forecast,mean}
""")
FINAL = Words("""
    final finale consensus approved official adopted selected chosen best endgültig* définitif
    definitiv* including_trend fitt итогов* 最终 最終
""", but="best_case")  # fmt: skip
BASE = Words("base basis realist* most_likely central point p_50 q_50 q_0_5 =0_5")
ERROR = Words(
    """
    err errs error* eror erreur* errore* erro erros *fehler* *abweichung* abw écart* desvi*
    scostament* afwijking* verschil fout błąd odchyleni* różnica avvik* virhe var variance* varianz*
    varia{tion,ción,ção,zione} varians diff differen{ce,ces,z,zen,za} différence{,s} diferen* delta
    deviation* dev residual{,s} resid résidu* residu{o,os} abs absolute squared sq ape mape mae mad
    mse rmse rsme rsfe cfe mase rmsse winkler wql crps pinball wape wmape smape mpe pe bias accuracy
    acurácia miss gap vs versus remaining over_under fav unfav attainment shortfall achievement
    utili{s,z}ation tracking_signal hata* sapma fark selisih galat kesalahan sai_số chênh_lệch
    ошибк* отклонени* погрешност* разниц* остат{ок,ки} 误差 誤差 偏差 差异 差異 差额 差額 残差 准确
    达成 達成 完成率 执行率 執行率 δ
    =e =e_2 =et =et_2 =e_t =e_d =ae =se =ts
    """,
    but="""
    residual_{load,demand} sq_{ft,m} bias_{adj,corr}* output_gap {actual,ideal}_remaining
    """,
)
BOUND = Words("""
    lower upper lo hi lwr upr lcl ucl lb ub ci bound{,s} limit{,e,es} confidence
    {prediction,forecast,credible}_interval quantile percentile inferior superior untere* obere*
    нижн* верхн* 下限 上限 giới_hạn cận_{trên,dưới} batas_{atas,bawah} {alt,üst}_sınır
""", but="{budget,spending}_limit")  # fmt: skip
# An error, unless both an actual and its forecast are of it: "Actual delta", "Predicted delta".
CHANGE = Words("delta diff difference variation variación variação gap deviation residual")
# One end of a range, unless the actual has the word too, as a day's highest temperature has.
LOOSE_BOUND = Words("""
    low high min max minimum maximum optimist* pessimist* pesimist* worst best_case upside downside
    bear bull
""")
# A step on the way to a forecast, or something that a model was given.
WORKING = Words(
    """
    level trend season* deseason* desestacional* destagional* saison* estacional* sazonal* сезон*
    irregular cyclical cma cent{e,}red centré* centrad* slope intercept factor coefficient ratio
    weight{,s} lag lagged rolling shift std stdev sd sigma sample additive multiplicative yearly
    weekly_terms open adj_close safety stock inventory reorder уровень тренд =tt =lt =st =bt =t_t
    =l_t =s_t ={y,x}t_{1,2,3,4} =x_{1,2,3,4,5,6,7,8,9} =s_1 =s_2 =si input{,s}
    """,
    but="seasonal_naive seasoning*",
)
# Workings whatever else they are called, as a "Centred moving average" or a "Model input" is.
PLAINLY_A_WORKING = Words("""
    cma cent{e,}red centré* centrad* zentriert* deseason* desestacional* dessazonal* input{,s}
""")
# Of two forms of one measure, the lesser.
SECONDARY = Words("""
    return{,s} change growth direction retorno rendimiento rendite local lc itemi{s,z}ed per_unit
    unit_{cost,price,rate}
""")
ANOTHER_TIME = Words("""
    ly py sply last prior previous prev vorjahr* vj n_1 anterior précédent* precedente прошл* lalu
    去年 上年 同期 前年
""")
# A budget of these is not for this period, though a "Previous budget" may be.
ANOTHER_YEAR = Words("ly py sply {last,prior,previous,next}_year vorjahr* 去年 上年 前年")
TRANSFORMED = Words("""
    log ln scaled normali{s,z}* standardi{s,z}* norm transformed differenced 差分 归一
""")
SHARE = Words("% pct percent* prozent* porcent* pourcent* share процент*")
TO_DATE = Words("""
    ytd qtd {,year_}to_date cum cumul* kumul* acumul* lũy_kế нарастающ* накоплен* 累计 累計
""")
FULL_YEAR = Words("full_year")
WHOLE_YEAR = Words("annual annuel* anual full_year fy jahres* годов* 全年 年度 年間")
MONEY = Words("""
    revenue* cost* expense* amount value sales_value spend* income profit margin opex capex usd eur
    gbp inr receita* ingreso* gasto* despesa* costo* custo{,s} umsatz kosten
""")
# Says nothing of what is measured: "Forecast value" is simply the forecast.
FILLER = Words("""
    value{,s} valor{,es} valeur{,s} valore wert{,e} data dato{,s} dados amount of the for de del da
    do du di y t test mean sum hasil nilai giá_trị значени* 值 値 量 数 额 額 结果
""")
# Quantities that have units of their own, as the names of products, places and accounts do not.
OF_ITS_OWN_KIND = Words("""
    temp* tmax tmin max min high low humid* wind* rain* precip* pressure speed visitor{,s} visits
    traffic customers users calls tickets hours days time duration headcount staff fte rate weight
    length height cases deaths growth inflation gdp cpi unemployment score points power energy
    voltage current irradiance radiation frequency ph oxygen turbidity salinity
""")
WEATHER = Words("temp* humid* rain* precip*")
TRADING_PRICE = Words("open close")
RESIDUAL = Words("residual{,s} résidu{,s} residu{o,os,i} resíduo{,s} residuen остатки 残差")
UNITS_SOLD = Words("unit{,s} qty quantity volume pcs cantidad unidades quantidade menge stück")
PRICE = Words("""
    price{,s} unit_cost{,s} =cost{,s} std_cost weight *preis prix precio preço prezzo prijs cena
    цена fiyat harga 单价 単価
""")
LIST_PRICE = Words("{,unit_,list_}price{,s} unit_cost{,s} std_cost weight")
# What stands in place of a figure that is not known yet.
STATUS = Words("""
    pending closed open unknown holiday late waiting awaiting not_yet offen geschlossen pendiente
    en_attente fermé
""")
PHASED = Words("phased profiled prorated pro_rata")  # a budget, for the same span as the actual
